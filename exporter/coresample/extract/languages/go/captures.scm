(comment) @comment
(import_spec) @import
(package_clause (package_identifier) @package)
[(identifier) (type_identifier)] @use

; Declarations
[(function_declaration body: (_)) (method_declaration body: (_)) (func_literal)] @function
[(function_declaration) (method_declaration) (method_elem)] @def.function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner))) @def.function
[(function_declaration result: (_) @type) (method_declaration result: (_) @type) (method_elem result: (_) @type)] @def.function
(type_spec type: (struct_type (field_declaration_list) @body)) @def.record
(type_spec type: (interface_type "{" @body)) @def.interface
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base)))) @def.record
(type_spec type: (interface_type (type_elem . (_) @base .))) @def.interface
(type_spec) @named_type
(type_alias) @def.type_alias
(type_spec type: (struct_type (field_declaration_list (field_declaration) @def.variable)))
(const_spec) @def.constant
(var_spec) @def.variable
(var_spec value: (expression_list (_) @value)) @def.variable

; Local names
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case)
 (type_case) (communication_case) (default_case) (function_type)] @scope
(_ parameters: (parameter_list (parameter_declaration) @local.parameter))
(_ parameters: (parameter_list (variadic_parameter_declaration) @local.parameter @rest))
(_ receiver: (parameter_list (parameter_declaration) @local.value))
(_ result: (parameter_list (parameter_declaration name: (_)) @local.value))
(type_parameter_declaration) @local.type
(short_var_declaration left: (expression_list (identifier) @name)) @local.value
(short_var_declaration right: (expression_list (_) @value)) @local.value
(range_clause left: (expression_list (identifier) @local))
(range_clause left: (expression_list . (_) . (identifier) @name) right: (_) @value) @local.element
(type_switch_statement alias: (expression_list (identifier) @local))
(receive_statement left: (expression_list (identifier) @local))
(keyed_element . (literal_element (identifier) @mention))

; Expressions
(call_expression function: (_) @callee) @is.call
(selector_expression operand: (_) @owner field: (_) @name) @is.member
(qualified_type package: (_) @owner) @is.member
[(composite_literal) (type_assertion_expression) (type_conversion_expression)] @is.cast
(unary_expression operator: ["&" "*"] operand: (_) @value) @is.same
(index_expression operand: (_) @value) @is.element
(slice_expression operand: (_) @value) @is.same
(generic_type type: (_) @value) @is.same
[(slice_type element: (_) @argument) (array_type element: (_) @argument) (map_type value: (_) @argument)
 (channel_type value: (_) @argument)] @is.collection
(_ result: (parameter_list (parameter_declaration type: (_) @argument)) @is.tuple)

; Complexity
(if_statement) @if
(if_statement "else" @else)
(if_statement "else" @else_before_if alternative: (if_statement) @else_if)
(for_statement) @loop
[(expression_switch_statement) (type_switch_statement) (select_statement)] @switch
[(expression_case) (type_case) (communication_case)] @case
(binary_expression operator: ["&&" "||"]) @boolean
