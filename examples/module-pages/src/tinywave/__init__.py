"""Sound files, in a few lines."""
