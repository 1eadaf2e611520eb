"""Which sentences of the two languages say the same thing, and what is left over."""
