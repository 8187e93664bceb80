[(comment) (multiline_comment)] @comment
(import_declaration) @import
(attribute) @preamble
[(simple_identifier) (type_identifier)] @use
[(value_argument_label) (availability_condition)] @mention
(prefix_expression operation: "." target: (simple_identifier) @mention)
(switch_pattern (pattern . "." . (simple_identifier) @mention))

; Declarations
[(function_declaration) (init_declaration body: (_)) (deinit_declaration) (subscript_declaration) (lambda_literal)
 (property_declaration [(computed_property) (willset_didset_block)])] @function
[(function_declaration) (protocol_function_declaration)] @def.function
[(function_declaration "->" . (_) @type) (protocol_function_declaration "->" . (_) @type)] @def.function
[(function_declaration "async" @async) (protocol_function_declaration "async" @async)] @def.function
(init_declaration "async" @async) @def.constructor
(deinit_declaration "deinit" @name) @def.function
(subscript_declaration "subscript" @name (computed_property) @body) @def.function
(init_declaration) @def.constructor
(class_declaration) @def.class
(protocol_declaration) @def.protocol
(enum_entry name: (simple_identifier) @name) @def.variant
(typealias_declaration "typealias" . (_) @name "=" . (_) @type) @def.type_alias
[(property_declaration name: (pattern (simple_identifier) @name))
 (protocol_property_declaration name: (pattern (simple_identifier) @name))] @def.variable
[(property_declaration (type_annotation (_) @type)) (protocol_property_declaration (type_annotation (_) @type))] @def.variable
(property_declaration [(computed_property) (willset_didset_block)] @body) @def.variable

; Local names
[(statements) (if_statement) (for_statement) (while_statement) (switch_entry) (catch_block)] @scope
(parameter (simple_identifier) @name . ":" (_) @type .) @local.parameter
(parameter . (simple_identifier) @label) @local.parameter
(parameter "..." @rest) @local.parameter
((parameter) @local.parameter . "=" @default)
[(type_parameter . (type_identifier) @name) (associatedtype_declaration . (type_identifier) @name)] @local.type
(type_parameter (user_type) @type) @local.type
(lambda_parameter . (simple_identifier) @local)
(pattern (pattern (simple_identifier) @local))
(_ bound_identifier: (simple_identifier) @bound)
(for_statement item: (pattern . (simple_identifier) @name .) collection: (_) @value) @local.element

; Expressions
(call_expression . (_) @callee) @is.call
(call_expression (call_suffix (value_arguments) @arguments)) @is.call
(call_expression (call_suffix (lambda_literal) @trailing)) @is.call
(constructor_expression constructed_type: (_) @type (constructor_suffix (value_arguments) @arguments)) @is.new
(await_expression) @awaiting
(property_declaration) @binding_statement
(lambda_literal) @closure
(navigation_expression . (_) @owner suffix: (navigation_suffix suffix: (_) @name)) @is.member
(as_expression (as_operator) . (_) @type) @is.cast
[(postfix_expression target: (_) @value) (nil_coalescing_expression . (_) @value) (tuple_expression . (_) @value .)] @is.same
[(array_type (_) @argument) (dictionary_type (_) @argument .)] @is.collection

; Complexity
[(if_statement) (guard_statement)] @if
(if_statement (else) @else)
(if_statement (else) @else_before_if . (if_statement) @else_if)
[(for_statement) (while_statement) (repeat_while_statement)] @loop
(switch_statement) @switch
(switch_entry "case") @case
[(switch_entry (where_keyword) @clause) (where_clause) @clause]
(do_statement (catch_block)) @try
(catch_block) @handler
(ternary_expression) @ternary
[(conjunction_expression op: _ @operator) (disjunction_expression op: _ @operator)] @clause
