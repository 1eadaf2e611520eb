"""What the rules that compare the content of the two languages share."""
