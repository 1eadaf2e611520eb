"""The built-in rules, a folder to a concern. The engine finds them by entry point."""
