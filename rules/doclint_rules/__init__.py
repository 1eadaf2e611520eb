"""The built-in rules, a module to a concern. The engine finds them by entry point."""
