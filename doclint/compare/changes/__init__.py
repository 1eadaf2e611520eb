"""How the two texts of a unit have changed, and whether one has left the other behind."""
