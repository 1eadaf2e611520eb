"""The settings and comments that hide findings or change their severity."""
