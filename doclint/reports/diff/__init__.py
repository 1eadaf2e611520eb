"""The report of `doclint diff`, in each of its formats."""
