(comment) @comment
[(with_clause) (use_clause)] @import
(identifier) @use
[(_ endname: (_) @mention) (aspect_specification) @mention (pragma_g) @mention (attribute_designator) @mention
 (component_choice_list) @mention (package_declaration name: (_) @mention) (package_body name: (_) @mention)]

; Declarations. The dialect takes a subprogram's name and result from its specification.
[(subprogram_body) (expression_function_declaration) (null_procedure_declaration) (task_body) (entry_body)] @function
[(subprogram_body) (expression_function_declaration) (null_procedure_declaration)] @def.function
[(task_body . (identifier) @name) (entry_body . (identifier) @name)] @def.function
[(subprogram_declaration) (subprogram_body_stub) (generic_subprogram_declaration)] @def.prototype
(entry_declaration . (identifier) @name) @def.prototype
(actual_parameter_part (parameter_association (expression (term (string_literal))))) @withheld
[(package_declaration) (package_body) (protected_body . (identifier) @name)
 (single_protected_declaration . (identifier) @name)] @def.module
(subunit parent_unit_name: (_) @name @mention) @def.namespace
[(full_type_declaration . (identifier) @name) (private_type_declaration . (identifier) @name)
 (private_extension_declaration . (identifier) @name)] @def.record
(enumeration_type_definition (identifier) @name @def.variable @field)
(subtype_declaration . (identifier) @name . subtype_mark: (_) @type) @def.type_alias
[(package_renaming_declaration package_name: (_) @type) (subprogram_renaming_declaration callable_entity_name: (_) @type)
 (generic_instantiation generic_name: (_) @type)] @def.type_alias
[(object_declaration) (number_declaration) (component_declaration) (object_renaming_declaration)
 (discriminant_specification) (exception_declaration)] @def.variable
(package_declaration "private" @section)

; Local names
[(block_statement) (loop_statement) (exception_handler) (generic_package_declaration) (quantified_expression)
 (access_to_subprogram_definition) (formal_subprogram_declaration) (extended_return_statement)] @scope
(parameter_specification) @local.parameter
(parameter_specification (expression) @default) @local.parameter
(extended_return_object_declaration) @local.value
(iterator_specification . (identifier) @name "of" iterator_name: (_) @value) @local.element
[(iterator_specification . (identifier) @local) (loop_parameter_specification . (identifier) @local)
 (choice_parameter_specification (identifier) @local) (formal_object_declaration name: (_) @local)]
(formal_complete_type_declaration . (identifier) @name) @local.type

; Expressions
[(procedure_call_statement name: (_) @callee) (function_call . (_) @callee)] @is.call
[(procedure_call_statement (actual_parameter_part) @arguments) (function_call (actual_parameter_part) @arguments)] @is.call
(selected_component prefix: (_) @owner selector_name: (_) @name) @is.member
(qualified_expression . (_) @type) @is.cast
[(expression . (term . (_) @value .) .)] @is.same

; Complexity
(if_statement) @if
[(elsif_statement_item) (elsif_expression_item)] @else_if
(if_statement "else" @else)
[(loop_statement) (quantified_expression)] @loop
[(case_statement) (case_expression)] @switch
([(case_statement_alternative (discrete_choice_list) @choices) (case_expression_alternative (discrete_choice_list) @choices)]
 @case (#not-match? @choices "(?i)^others$"))
(exit_statement condition: (_)) @ternary
(if_expression) @ternary
(handled_sequence_of_statements (exception_handler)) @try
(exception_handler) @handler
(expression ["and" "or"] @clause) @run
