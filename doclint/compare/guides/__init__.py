"""Laying the two pages of a guide side by side."""
