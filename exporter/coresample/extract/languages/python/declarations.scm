[(function_definition) (lambda)] @function
(class_definition) @declaration @class_scope
(decorated_definition) @decorated
