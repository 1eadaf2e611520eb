"""reStructuredText read as strictly as Sphinx reads it, to find what will render wrong.

docutils itself takes longer over a library's pages than a whole check may, keeps no columns and is
silent on many faults. These modules follow its rules over lines and offsets, and build no tree.
"""
