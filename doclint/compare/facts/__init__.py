"""Facts in prose: finding them in either language, and giving equal facts equal values."""
