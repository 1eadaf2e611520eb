"""Rules on what is missing or cannot be read, and on suppression comments."""
