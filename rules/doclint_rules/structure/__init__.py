"""Rules on signatures, parameter lists, optional markers, defaults, types and results."""
