"""What a team has decided about findings: which rules run, how grave they are, what is let be."""
