[(line_comment) (block_comment)] @comment
[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import
(attribute_item) @preamble @mention @condition
(inner_attribute_item) @mention @condition
[(lifetime) (label) (visibility_modifier) (token_tree) (token_tree_pattern)] @mention
[(identifier) (type_identifier)] @use

; Declarations
[(function_item) (closure_expression)] @function
[(function_item) (function_signature_item)] @def.function
[(function_item return_type: (_) @type) (function_signature_item return_type: (_) @type)] @def.function
(foreign_mod_item body: (declaration_list (function_signature_item) @def.prototype))
[(struct_item) (union_item)] @def.record
(enum_item) @def.enum
(enum_variant) @def.variant
(trait_item) @def.interface
(trait_item bounds: (trait_bounds (_) @base)) @def.interface
(impl_item type: (_) @owner) @def.extension
(impl_item trait: (_) @base) @def.extension
(type_item) @def.type_alias
[(const_item) (static_item)] @def.constant
(mod_item body: (_)) @def.module
(macro_definition name: (_) . ["{" "(" "["] @body) @def.macro
(struct_item body: (field_declaration_list (field_declaration) @def.variable))
[(source_file (macro_invocation (token_tree) @given)) (declaration_list (macro_invocation (token_tree) @given))
 (source_file (expression_statement (macro_invocation (token_tree) @given)))]

; Local names
[(block) (match_arm) (for_expression) (if_expression) (while_expression)] @scope
(parameter pattern: (identifier) @name) @local.value
(closure_parameters (identifier) @local)
(type_parameter name: (_) @name) @local.type
(type_parameter name: (_) bounds: (trait_bounds . (_) @type)) @local.type
(where_predicate left: (type_identifier) @bounded bounds: (trait_bounds . (_) @bound))
(let_declaration pattern: (identifier) @name) @local.value
(let_declaration pattern: (tuple_pattern (_) @name)) @local.value
(for_expression pattern: (identifier) @name) @local.element
[(let_condition pattern: (tuple_struct_pattern type: (identifier) @variant . (identifier) @name .))
 (let_declaration pattern: (tuple_struct_pattern type: (identifier) @variant . (identifier) @name .))
 (#any-of? @variant "Some" "Ok")] @local.unwrapped
((_pattern/identifier) @local (#match? @local "^[a-z_]"))
(shorthand_field_identifier) @local

; Expressions
(call_expression function: (_) @callee) @is.call
(macro_invocation macro: (_) @callee (token_tree) @tokens) @is.macro
(macro_rule right: (_) @tokens)
(field_expression value: (_) @owner field: (_) @name) @is.member
[(scoped_identifier path: (_) @owner) (scoped_type_identifier path: (_) @owner)] @is.member
(generic_function function: (_) @value) @is.same
[(generic_type type_arguments: (_) @arguments) (generic_type_with_turbofish type_arguments: (_) @arguments)] @is.generic
(struct_expression name: (_) @value) @is.same
(struct_expression name: [(type_identifier) (generic_type_with_turbofish)] @type) @is.cast
(type_cast_expression) @is.cast
(try_expression . (_) @value) @is.unwrapped
(index_expression . (_) @value) @is.element
(unary_expression "*" (_) @value) @is.same
(array_type element: (_) @argument) @is.collection
(tuple_type (_) @argument) @is.tuple
(bounded_type . (_) @value) @is.same
(qualified_type alias: (_) @value) @is.same

; Complexity
[(if_expression) (let_declaration alternative: (_))] @if
(else_clause) @else
(else_clause (if_expression) @else_if) @else_before_if
[(for_expression) (while_expression) (loop_expression)] @loop
(match_expression) @switch
((match_arm pattern: (_) @pattern) @case (#not-eq? @pattern "_"))
(match_pattern condition: (_)) @clause
(binary_expression operator: ["&&" "||"]) @boolean
(let_chain "&&" @clause) @run
