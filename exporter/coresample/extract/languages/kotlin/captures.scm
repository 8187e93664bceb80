[(line_comment) (block_comment)] @comment
(import (qualified_identifier)) @import
(annotation) @preamble
(package_header (qualified_identifier) @name @mention) @def.package
(identifier) @use

; Declarations
(delegation_specifier (constructor_invocation (value_arguments) @withheld))
[(function_declaration (function_body)) (secondary_constructor) (anonymous_initializer) (lambda_literal)
 (anonymous_function) (property_declaration [(getter (function_body)) (setter (function_body))])] @function
(function_declaration) @def.function
(function_declaration (function_body) @body) @def.function
(function_declaration [(user_type) (nullable_type)] @owner . name: (_)) @def.function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @type) @def.function
(function_declaration (function_value_parameters) . (function_body "=" (_) @value)) @def.function
(secondary_constructor "constructor" @name) @def.constructor
(secondary_constructor [(constructor_delegation_call) (block)] @body) @def.constructor
(anonymous_initializer "init" @name (block) @body) @def.function
[(class_declaration) (object_declaration) (object_literal)] @def.class
(companion_object) @scope
(enum_entry . (identifier) @name) @def.variant
(type_alias type: (_) @name [(user_type) (nullable_type) (function_type)] @type) @def.type_alias
(property_declaration (variable_declaration . (identifier) @name)) @def.variable
(property_declaration (variable_declaration (identifier) . (_) @type)) @def.variable
(property_declaration "=" . (_) @value) @def.variable
(property_declaration [(getter) (setter) (property_delegate)] @body) @def.variable
(property_declaration [(user_type) (nullable_type)] @owner . (variable_declaration)) @def.variable

; Local names
[(block) (for_statement) (when_expression) (catch_block)] @scope
(function_value_parameters (parameter . (identifier) @name . (_) @type) @local.parameter)
(class_parameter (identifier) @name . ":" . (_) @type) @local.parameter
(class_parameter ["val" "var"] @field) @local.parameter
(class_parameter "=" @default) @local.parameter
(type_parameter (identifier) @name) @local.type
(type_parameter (identifier) . (_) @type) @local.type
(variable_declaration . (identifier) @local)
(lambda_parameters (variable_declaration . (identifier) @name . (_) @type) @local.value)
(for_statement (variable_declaration . (identifier) @name) . (_) @value) @local.element
(catch_block (identifier) @name . (_) @type) @local.value

; Expressions
(call_expression . (_) @callee) @is.call
(call_expression (value_arguments) @arguments) @is.call
(call_expression (annotated_lambda) @trailing) @is.call
(call_expression (value_arguments (value_argument (spread_expression) @spread))) @is.call
(infix_expression . (_) @owner . (identifier) @name . (_) @trailing .) @is.call
(delegation_specifier (constructor_invocation . (_) @type (value_arguments) @arguments) @is.new)
(constructor_delegation_call ["this" "super"] @type (value_arguments) @arguments) @is.new
(navigation_expression . (_) @owner (identifier) @name .) @is.member
(as_expression right: (_) @type) @is.cast
(unary_expression argument: (_) @value operator: "!!") @is.same
(binary_expression left: (_) @value operator: "?:") @is.same
(index_expression . (_) @value) @is.element

; Complexity
(if_expression) @if
(if_expression "else" @else)
(if_expression "else" @else_before_if . (if_expression) @else_if)
[(for_statement) (while_statement) (do_while_statement)] @loop
(when_expression) @switch
(when_entry condition: (_)) @case
(try_expression) @try
(catch_block) @handler
(binary_expression operator: ["&&" "||"]) @boolean
