"""Readers turn files into the model: Python source, docstrings and Chinese pages."""
