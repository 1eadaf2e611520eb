"""What changed between two states of a project: revisions, the review record, the baseline."""
