(comment) @comment
(preproc_include) @import
[(identifier) (type_identifier)] @use
[(attribute_specifier) (attribute_declaration) (ms_declspec_modifier)] @mention
[(preproc_if condition: (_) @mention) (preproc_elif condition: (_) @mention) (preproc_ifdef name: (_) @mention)]

; Declarations. The dialect finds each name inside its declarator.
(function_definition body: (_)) @function
(function_definition declarator: (_) @declarator) @def.function
([(declaration type: (_) @type declarator: (_) @def.variable)
  (field_declaration type: (_) @type declarator: (_) @def.variable)] @whole)
(type_definition type: (_) @type declarator: (_) @def.type_alias) @whole
[(struct_specifier body: (_)) (union_specifier body: (_))] @def.record
(enum_specifier body: (_)) @def.enum
(enumerator) @def.variant
(preproc_function_def) @def.macro
(preproc_def value: (_)) @def.constant
[(preproc_function_def value: (_) @tokens) (preproc_def value: (_) @tokens)]

; Local names
[(compound_statement) (for_statement)] @scope
(parameter_declaration) @local.parameter @shown
(preproc_params (identifier) @local)

; Expressions
(call_expression function: (_) @callee) @is.call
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
