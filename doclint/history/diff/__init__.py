"""What changed in the APIs and their docs between two states of a project."""
