; What TypeScript adds to JavaScript's patterns.

[(function_signature) (abstract_method_signature)] @function
(class_body (method_signature) @function)
[
  (abstract_class_declaration)
  (interface_declaration)
  (type_alias_declaration)
  (enum_declaration)
  (internal_module)
  (module)
] @declaration

(type_identifier) @use
(nested_type_identifier name: (type_identifier) @mention)
(import_require_clause (identifier) @mention)

; Parameters in a type hide nothing outside it.
[(function_type) (constructor_type) (method_signature) (call_signature) (construct_signature)] @scope

; A name in these is no value, even where it is not a `type_identifier`.
[(type_query) (nested_type_identifier) (ambient_declaration)] @type
(decorator) @decorator
