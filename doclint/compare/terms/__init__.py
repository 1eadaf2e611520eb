"""Words that a translation has changed."""
