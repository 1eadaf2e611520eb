"""gettext catalogues, in which Sphinx keeps the translations of docstrings."""
