"""reStructuredText as its author meant it: one parser for pages, docstrings and guides.

docutils would turn uneven indentation into block quotes and errors, and drop text that lacks a
blank line. `markup.strict` says where Sphinx will do so.
"""
