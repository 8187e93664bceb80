; An element counts as one use, and a lower-case tag is not a name.
(jsx_closing_element name: (_) @mention)
((jsx_opening_element name: (identifier) @mention) (#match? @mention "^[a-z]"))
((jsx_self_closing_element name: (identifier) @mention) (#match? @mention "^[a-z]"))
