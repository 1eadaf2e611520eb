"""The built-in presets: NAME.toml, with further parts in NAME.*.toml."""
