"""What the docstring reader and the page reader share: markup, sentences and entry heads."""
