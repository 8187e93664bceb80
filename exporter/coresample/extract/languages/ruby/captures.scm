(comment) @comment
((call !receiver method: (identifier) @loader) @import (#any-of? @loader "require" "require_relative" "load" "autoload"))
[(identifier) (constant) (super)] @use
((body_statement (identifier) @section) (#any-of? @section "private" "protected" "public" "module_function"))
[(alias) (undef)] @mention
[(class name: (scope_resolution) @mention) (module name: (scope_resolution) @mention)]

; Declarations
[(method) (singleton_method) (lambda)] @function
(call block: (_) @function)
[(method) (singleton_method)] @def.function
(class) @def.class
(class superclass: (superclass (_) @base)) @def.class
(module) @def.mixin
(singleton_class value: (_) @owner) @def.extension
(assignment left: (constant) @name right: (_) @value) @def.constant
[(assignment left: (instance_variable) @name right: (_) @value)
 (operator_assignment left: (instance_variable) @name operator: "||=" right: (_) @value)] @def.variable @field
((call method: (identifier) @keyword arguments: (_)) @mixing (#any-of? @keyword "include" "prepend" "extend"))
((call !receiver method: (identifier) @keyword arguments: (argument_list (simple_symbol) @attribute))
 (#match? @keyword "^attr_"))

; Local names
[(method_parameters (identifier) @local) (block_parameters (identifier) @local) (lambda_parameters (identifier) @local)
 (destructured_parameter (identifier) @local) (left_assignment_list (identifier) @local)
 (rest_assignment (identifier) @local) (exception_variable (identifier) @local) (for pattern: (identifier) @local)
 (optional_parameter name: (_) @local) (keyword_parameter name: (_) @local) (splat_parameter name: (_) @local)
 (hash_splat_parameter name: (_) @local) (block_parameter name: (_) @local) (array_pattern (identifier) @local)
 (in_clause pattern: (identifier) @local) (as_pattern name: (_) @local)]
[(assignment left: (identifier) @name right: (_) @value) (operator_assignment left: (identifier) @name right: (_) @value)] @local.assigned

; Expressions
(call method: (_) @name) @is.call
(call receiver: (_) @owner) @is.call
(assignment left: (call) @is.call @assigned)
(scope_resolution scope: (_) @owner) @is.member
(scope_resolution !scope) @is.global

; Complexity
[(if) (unless) (if_modifier) (unless_modifier)] @if
(elsif) @else_if
[(if (else) @else) (unless (else) @else) (elsif (else) @else)]
[(while) (until) (for) (while_modifier) (until_modifier)] @loop
[(case) (case_match)] @switch
[(when) (in_clause)] @case
[(if_guard) (unless_guard)] @clause
(begin (rescue)) @try
[(rescue) (rescue_modifier)] @handler
(conditional) @ternary
(binary operator: ["&&" "||" "and" "or"]) @boolean
