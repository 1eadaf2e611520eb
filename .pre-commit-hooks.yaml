- id: doclint
  name: doclint
  description: Check that English docstrings and Chinese pages say the same, true thing.
  entry: doclint check --pre-commit
  language: python
  files: \.(py|pyi|rst|rest|inc|txt|po|toml)$
  # pre-commit names no deleted file, and would skip a commit that only deletes.
  always_run: true
  # One run reads the source once, and reports an API once when both its files have changed.
  require_serial: true
  minimum_pre_commit_version: "2.9.2"
