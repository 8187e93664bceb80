[(using_declaration) (namespace_alias_definition)] @import
[(namespace_definition) (class_specifier) (template_declaration) (using_declaration) (qualified_identifier)] @only_cpp

; The grammar may read the function pointer in `int (*f)(A *a);` as two calls.
(expression_statement (call_expression function: (call_expression function: (primitive_type)))) @mention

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
