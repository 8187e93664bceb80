; TypeScript's grammars extend JavaScript's, and use these patterns too.

(comment) @comment

; Declarations
[
  (function_declaration)
  (generator_function_declaration)
  (function_expression)
  (generator_function)
  (arrow_function)
  (method_definition)
] @function
[(class_declaration) (class) (variable_declarator)] @declaration

; Complexity
(if_statement) @if
(else_clause) @else
(else_clause (if_statement) @else_if) @else_before_if
[(for_statement) (for_in_statement) (while_statement) (do_statement)] @loop
(switch_statement) @switch
(switch_case) @case
(try_statement) @try
(catch_clause) @handler
(ternary_expression) @ternary
(binary_expression operator: ["&&" "||"]) @boolean

; Imports
(import_statement) @import
(call_expression function: (import)) @import_call
((call_expression function: (identifier) @_callee) @import_call (#eq? @_callee "require"))

; Names
[(identifier) (shorthand_property_identifier)] @use
(import_specifier (identifier) @mention)
(import_clause (identifier) @mention)
(namespace_import (identifier) @mention)
(namespace_export (identifier) @mention)
(export_specifier (identifier) @mention)
(assignment_expression left: (_) @reassigned)
(augmented_assignment_expression left: (identifier) @reassigned)
(for_in_statement !kind left: (_) @reassigned)

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope
(shorthand_property_identifier_pattern) @binding
(pattern/identifier) @binding
(rest_pattern (identifier) @binding)
(variable_declarator name: (identifier) @binding)
(arrow_function parameter: (identifier) @binding)
(catch_clause parameter: (identifier) @binding)
(for_in_statement kind: _ left: (identifier) @binding)
(function_declaration name: (identifier) @binding)
(generator_function_declaration name: (identifier) @binding)
(class_declaration name: (_) @binding)
