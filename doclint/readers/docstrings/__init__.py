"""Reading English docstrings: one module to a style, over one tolerant block scanner."""
