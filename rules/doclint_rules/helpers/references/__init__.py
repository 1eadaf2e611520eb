"""What the rules on links, labels and COPY-FROM share."""
