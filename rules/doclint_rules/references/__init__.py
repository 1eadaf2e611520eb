"""Rules on links, labels and COPY-FROM lines."""
