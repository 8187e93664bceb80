(preproc_include) @import
[(identifier) (type_identifier)] @use
[(attribute_specifier) (attribute_declaration) (ms_declspec_modifier)] @mention
[(preproc_if condition: (_) @mention) (preproc_elif condition: (_) @mention) (preproc_ifdef name: (_) @mention)]

; Expressions
(field_expression argument: (_) @owner field: (_) @name) @is.member
[(cast_expression) (compound_literal_expression)] @is.cast
[(pointer_expression argument: (_) @value) (type_descriptor type: (_) @value) (struct_specifier name: (_) @value)
 (union_specifier name: (_) @value) (enum_specifier name: (_) @value)] @is.same

; Complexity
(if_statement) @if
(else_clause) @else
(else_clause (if_statement) @else_if) @else_before_if
[(for_statement) (while_statement) (do_statement)] @loop
(switch_statement) @switch
(case_statement value: (_)) @case
(conditional_expression) @ternary
(binary_expression operator: ["&&" "||"]) @boolean
