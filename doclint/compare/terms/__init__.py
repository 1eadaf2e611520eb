"""Words that a translation has changed, judged by how the project translates them elsewhere."""
