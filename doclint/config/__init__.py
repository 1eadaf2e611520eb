"""Settings, presets and plugins, and detecting them in a checkout."""
