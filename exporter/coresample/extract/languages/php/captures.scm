(comment) @comment
[(namespace_use_declaration) (require_expression) (require_once_expression) (include_expression)
 (include_once_expression)] @import
(attribute_list) @preamble
[(named_type (_) @use) (base_clause (_) @use) (class_interface_clause (_) @use) (use_declaration [(name) (qualified_name)] @use)
 (attribute . (_) @use) (binary_expression operator: "instanceof" right: [(name) (qualified_name)] @use)
 (class_constant_access_expression . [(name) (qualified_name)] @use)
 (scoped_call_expression scope: [(name) (qualified_name)] @use) (argument . (name) @use .)]

; Declarations
[(function_definition) (method_declaration body: (_)) (anonymous_function) (arrow_function)] @function
[(function_definition) (method_declaration)] @def.function
[(function_definition return_type: (_) @type) (method_declaration return_type: (_) @type)] @def.function
(namespace_definition !body name: (_)) @def.package
(namespace_definition body: (_)) @def.namespace
[(class_declaration) (anonymous_class)] @def.class
(interface_declaration) @def.interface
(trait_declaration) @def.mixin
(enum_declaration) @def.enum
(enum_case) @def.variant
(const_declaration (const_element . (name) @name . (_) @value) @def.constant) @whole
(property_declaration (property_element) @def.variable) @whole
(property_declaration type: (_) @type (property_element) @def.variable)
((assignment_expression left: (member_access_expression object: (_) @this name: (name) @name) right: (_) @value)
 @def.variable @field (#eq? @this "$this"))

; Local names
[(simple_parameter) (variadic_parameter)] @local.parameter
(variadic_parameter) @local.parameter @rest
(property_promotion_parameter) @local.parameter @field
(assignment_expression left: (variable_name) @name right: (_) @value) @local.assigned
(catch_clause type: (type_list . (_) @type .) name: (_)) @local.value
[(foreach_statement "as" . (variable_name) @local) (foreach_statement (pair (variable_name) @local))
 (list_literal (variable_name) @local)]

; Expressions
(function_call_expression function: (_) @callee) @is.call
[(member_call_expression object: (_) @owner) (nullsafe_member_call_expression object: (_) @owner)
 (scoped_call_expression scope: (_) @owner)] @is.call
(object_creation_expression . [(name) (qualified_name) (relative_name) (variable_name)] @type) @is.new
[(member_access_expression object: (_) @owner) (nullsafe_member_access_expression object: (_) @owner)
 (class_constant_access_expression . (_) @owner . (name) @name)] @is.member

; Complexity
(if_statement) @if
(else_if_clause) @else_if
(else_clause) @else
(else_clause body: (if_statement) @else_if) @else_before_if
[(for_statement) (foreach_statement) (while_statement) (do_statement)] @loop
[(switch_statement) (match_expression)] @switch
[(case_statement) (match_conditional_expression)] @case
(try_statement) @try
(catch_clause) @handler
(conditional_expression) @ternary
(binary_expression operator: ["&&" "||" "and" "or"]) @boolean
