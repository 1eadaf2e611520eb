"""How `doclint preview` runs Sphinx: without a conf.py, and on pages that may be a stranger's."""
