"""What rules compare: linked sentences, facts, default values and types."""
