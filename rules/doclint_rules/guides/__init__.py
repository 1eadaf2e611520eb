"""Rules on guides: the two pages against each other, and against the code."""
