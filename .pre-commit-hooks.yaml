- id: doclint
  name: doclint
  description: Check that English docstrings and Chinese pages say the same, true thing.
  entry: doclint check
  language: python
  types_or: [python, pyi, rst]
  # One run reads the source once, and reports an API once when both its files have changed.
  require_serial: true
  minimum_pre_commit_version: "2.9.2"
