; These patterns are enough to find the symbols' names and spans in an old version of a file.

(template_declaration parameters: (_) @template) @scope
(field_declaration_list (access_specifier) @section)

; Declarations
(field_initializer_list) @withheld
[(lambda_expression) (function_definition (try_statement))] @function
(declaration !type declarator: (_) @def.variable) @whole
(class_specifier body: (_)) @def.class
(_ (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)) @with_bases
(namespace_definition) @def.namespace
(alias_declaration) @def.type_alias
(friend_declaration (_) @friend)

; Local names
[(for_range_loop) (catch_clause) (if_statement) (while_statement)] @scope
(parameter_list (optional_parameter_declaration) @local.parameter @default @shown)
(parameter_list (variadic_parameter_declaration) @local.parameter @rest @shown)
(parameter_list "..." @local.parameter @rest)
[(type_parameter_declaration (type_identifier) @name) (variadic_type_parameter_declaration (type_identifier) @name)
 (optional_type_parameter_declaration name: (_) @name)] @local.type
(template_parameter_list (_ declarator: (identifier) @local))
(for_range_loop right: (_) @value) @local.element
(structured_binding_declarator (identifier) @local)
