(comment) @comment

; Complexity
(if_statement) @if
(elif_clause) @else_if
(else_clause) @else
[(for_statement) (while_statement)] @loop
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @comprehension @scope
[(for_in_clause) (if_clause)] @clause
(match_statement) @switch
((case_clause . (case_pattern) @pattern) @case (#not-eq? @pattern "_"))
(try_statement) @try
(except_clause) @handler
(conditional_expression) @ternary
(boolean_operator) @boolean

; Imports
[(import_statement) (import_from_statement) (future_import_statement)] @import

; Names that are read
(primary_expression/identifier) @use
(generic_type . (identifier) @use)
(class_pattern . (dotted_name . (identifier) @use))
(case_pattern (dotted_name . (identifier) @use . (identifier)))

; Names that are bound
(pattern/identifier) @binding
(parameter/identifier) @binding
(default_parameter . (identifier) @binding)
(typed_parameter . (identifier) @binding)
(typed_default_parameter . (identifier) @binding)
(list_splat_pattern (identifier) @binding)
(dictionary_splat_pattern (identifier) @binding)
(as_pattern_target (identifier) @binding)
(named_expression . (identifier) @binding)
(function_definition name: (identifier) @binding)
(class_definition name: (identifier) @binding)
