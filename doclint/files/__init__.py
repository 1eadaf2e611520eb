"""Reading the checked files: where they are, and how their bytes become text."""
