"""Guides: pages that exist once in each language, and describe no single API."""
