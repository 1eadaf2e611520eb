"""Keeps English docstrings and Chinese pages saying the same, true thing."""
