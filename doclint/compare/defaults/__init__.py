"""Default values: finding them in prose, and comparing them by value."""
