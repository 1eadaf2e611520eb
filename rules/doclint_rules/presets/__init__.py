"""The built-in presets, a folder to each. The files of a folder are merged."""
