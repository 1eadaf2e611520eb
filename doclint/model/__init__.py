"""The typed model in the middle. Readers fill it; rules and reports read it."""
