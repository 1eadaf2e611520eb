"""What `doclint preview` runs: Sphinx without a conf.py, a server on loopback, and a watch."""
