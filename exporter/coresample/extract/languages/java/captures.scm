[(line_comment) (block_comment)] @comment
(import_declaration) @import
[(marker_annotation) (annotation)] @preamble
(package_declaration [(identifier) (scoped_identifier)] @name @mention) @def.package
[(module_declaration) (break_statement) (continue_statement)] @mention
; The grammar reads the pattern in `case A.B()` as a call.
(switch_label (method_invocation) @mention)
[(identifier) (type_identifier)] @use

; Declarations
[(method_declaration body: (_)) (constructor_declaration) (compact_constructor_declaration) (static_initializer)
 (lambda_expression)] @function
[(method_declaration) (annotation_type_element_declaration)] @def.function
[(constructor_declaration) (compact_constructor_declaration)] @def.constructor
(static_initializer "static" @name (block) @body) @def.function
(class_declaration) @def.class
(record_declaration) @def.record
[(interface_declaration) (annotation_type_declaration)] @def.interface
(enum_declaration) @def.enum
(enum_constant) @def.variant
(class_declaration superclass: (superclass (_) @base)) @def.class
(class_declaration interfaces: (super_interfaces (type_list (_) @base))) @def.class
(record_declaration interfaces: (super_interfaces (type_list (_) @base))) @def.record
(enum_declaration interfaces: (super_interfaces (type_list (_) @base))) @def.enum
(interface_declaration (extends_interfaces (type_list (_) @base))) @def.interface
(object_creation_expression type: (_) @base (class_body) @def.class)
(enum_constant body: (class_body) @def.class)
([(field_declaration type: (_) @type declarator: (_) @def.variable)
  (constant_declaration type: (_) @type declarator: (_) @def.variable)
  (local_variable_declaration type: (_) @type declarator: (_) @def.variable)] @whole)

; Local names
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)] @scope
(formal_parameter) @local.parameter
(record_declaration parameters: (formal_parameters (formal_parameter) @local.parameter @field))
(spread_parameter (_) @type . (variable_declarator name: (_) @name)) @local.parameter @rest
(type_parameter (type_identifier) @name) @local.type
(type_parameter (type_bound . (_) @type)) @local.type
(enhanced_for_statement) @local.element
(resource name: (_)) @local.value
(catch_formal_parameter (catch_type . (_) @type .)) @local.value
(catch_formal_parameter name: (_) @local)
(instanceof_expression right: (_) @type name: (_)) @local.value
(type_pattern . (_) @type . (identifier) @name) @local.value
(lambda_expression parameters: (identifier) @local)
(inferred_parameters (identifier) @local)

; Expressions
(method_invocation) @is.call
(method_invocation object: (_) @owner) @is.call
(object_creation_expression) @is.new
(explicit_constructor_invocation constructor: (_) @type) @is.new
(field_access object: (_) @owner field: (_) @name) @is.member
(scoped_type_identifier . (_) @owner (type_identifier) @name .) @is.member
(scoped_identifier scope: (_) @owner) @is.member
(method_reference . (_) @owner (identifier) @name .) @is.member
(generic_type . (_) @type (type_arguments) @arguments) @is.generic
(array_type element: (_) @argument) @is.collection
(array_access array: (_) @value) @is.element
(cast_expression) @is.cast

; Complexity
(if_statement) @if
(if_statement "else" @else)
(if_statement "else" @else_before_if alternative: (if_statement) @else_if)
[(for_statement) (enhanced_for_statement) (while_statement) (do_statement)] @loop
(switch_expression) @switch
(switch_label "case") @case
(guard) @clause
[(try_statement) (try_with_resources_statement)] @try
(catch_clause) @handler
(ternary_expression) @ternary
(binary_expression operator: ["&&" "||"]) @boolean
