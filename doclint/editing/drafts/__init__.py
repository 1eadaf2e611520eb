"""Writing what one language lacks, for `doclint fix --draft` and `doclint new`."""
