"""Places what each file offers in a namespace, and decides which namespaces the users of the code import."""
