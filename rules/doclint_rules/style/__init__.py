"""Rules on a project's wording, and on text in the wrong language."""
