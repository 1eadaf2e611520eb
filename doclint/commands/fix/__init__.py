"""`doclint fix`: making the edits that findings carry, and nothing else."""
