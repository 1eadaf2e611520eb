"""The examples in docstrings: finding their code and, only when asked, running it."""
