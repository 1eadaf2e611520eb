"""Rules on markup that renders wrong, and on typos that can be proved."""
