"""`doclint review`: a language model reads the two languages, and its verdicts are recorded."""
