[(using_declaration) (namespace_alias_definition)] @import
[(namespace_definition) (class_specifier) (template_declaration) (using_declaration) (qualified_identifier)] @only_cpp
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

; Expressions
(new_expression) @is.new
(call_expression arguments: (argument_list (parameter_pack_expansion) @spread)) @is.call
(qualified_identifier scope: (_) @owner) @is.member
(qualified_identifier !scope) @is.global
[(template_type name: (_) @type) (template_function name: (_) @type) (template_method name: (_) @type)] @is.generic
(subscript_expression argument: (_) @value) @is.element
(dependent_name (_) @value) @is.same

; Complexity
(for_range_loop) @loop
(try_statement) @try
(catch_clause) @handler
(binary_expression operator: ["and" "or"]) @boolean
