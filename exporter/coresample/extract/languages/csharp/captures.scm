[(comment) (documentation_comment)] @comment
(using_directive) @import
(attribute_list) @preamble
[(namespace_declaration name: (_) @mention) (file_scoped_namespace_declaration name: (_) @mention)]
(identifier) @use

; Declarations
[(constructor_initializer) @withheld (base_list (argument_list) @withheld) (primary_constructor_base_type (argument_list) @withheld)]
[(method_declaration body: (_)) (local_function_statement) (constructor_declaration) (destructor_declaration)
 (operator_declaration body: (_)) (conversion_operator_declaration body: (_)) (lambda_expression)
 (anonymous_method_expression) (_ value: (arrow_expression_clause))
 (_ accessors: (accessor_list (accessor_declaration body: (_))))] @function
(namespace_declaration) @def.namespace
(file_scoped_namespace_declaration) @def.package
[(class_declaration)] @def.class
[(struct_declaration) (record_declaration)] @def.record
(interface_declaration) @def.interface
(enum_declaration) @def.enum
(enum_member_declaration) @def.variant
(delegate_declaration) @def.type_alias
[(method_declaration) (local_function_statement) (destructor_declaration)] @def.function
(method_declaration returns: (_) @type) @def.function
[(operator_declaration "operator" @name) (conversion_operator_declaration "operator" @name)] @def.function
(constructor_declaration) @def.constructor
[(property_declaration) (event_declaration) (indexer_declaration "this" @name)] @def.variable
(_ accessors: (_) @body) @def.variable
(_ (variable_declaration type: (_) @type (variable_declarator) @def.variable)) @whole
(variable_declarator "=" . (_) @value) @def.variable

; Local names
[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_expression_arm)] @scope
(parameter) @local.parameter
(parameter "=" @default) @local.parameter
((parameter (modifier) @receiver) @local.parameter (#eq? @receiver "this"))
(record_declaration (parameter_list (parameter) @local.parameter @field))
(parameter_list "params" @local.parameter @rest . type: (_) @type . name: (_) @name)
(type_parameter) @local.type
(foreach_statement left: (identifier) @name right: (_) @value) @local.element
[(declaration_pattern name: (_)) (declaration_expression name: (_)) (catch_declaration name: (_))] @local.value
[(implicit_parameter) @local (parenthesized_variable_designation (identifier) @local)
 (from_clause name: (_) @local)]

; Expressions
(invocation_expression function: (_) @callee) @is.call
[(object_creation_expression) (implicit_object_creation_expression)] @is.new
(constructor_initializer ["this" "base"] @type (argument_list) @arguments) @is.new
(primary_constructor_base_type (argument_list) @arguments) @is.new
(member_access_expression expression: _ @owner) @is.member
(member_binding_expression) @is.member
(qualified_name qualifier: (_) @owner) @is.member
(alias_qualified_name) @is.global
(conditional_access_expression condition: (_) @owner (_) @value .) @is.same
(generic_name . (_) @type (type_argument_list) @arguments) @is.generic
(array_type type: (_) @argument) @is.collection
(element_access_expression expression: (_) @value) @is.element
(await_expression (_) @value) @is.unwrapped
[(cast_expression) (as_expression right: (_) @type)] @is.cast
(binary_expression left: (_) @value operator: "??") @is.same

; Complexity
(if_statement) @if
(if_statement "else" @else)
(if_statement "else" @else_before_if alternative: (if_statement) @else_if)
[(for_statement) (foreach_statement) (while_statement) (do_statement)] @loop
[(switch_statement) (switch_expression)] @switch
(switch_section "case" @case)
((switch_expression_arm . (_) @pattern) @case (#not-eq? @pattern "_"))
[(when_clause) (catch_filter_clause)] @clause
(try_statement) @try
(catch_clause) @handler
(conditional_expression) @ternary
(binary_expression operator: ["&&" "||"]) @boolean
