"""Starting a Chinese page from the code and its docstring."""
