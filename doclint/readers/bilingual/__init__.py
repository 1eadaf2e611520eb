"""Docstrings that hold both languages."""
