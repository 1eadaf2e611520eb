"""Rules on sentences and blocks that one language lacks or contradicts."""
