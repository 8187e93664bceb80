; These patterns are enough to find the symbols' names and spans in an old version of a file.

(comment) @comment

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

; A lambda is named after the call that it is passed to.
(call_expression function: (_) @callee) @is.call
