"""Fixes, drafts and new pages: each edit is planned, verified and only then saved."""
