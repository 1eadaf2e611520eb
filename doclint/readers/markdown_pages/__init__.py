"""Chinese API pages in Markdown."""
