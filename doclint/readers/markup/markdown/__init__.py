"""Markdown, read by markdown-it-py into the blocks that reStructuredText gives too."""
