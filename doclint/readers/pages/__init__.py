"""The page reader: from reStructuredText, in any dialect, to declarations."""
