"""`doclint lsp`: findings in an editor, as they are typed."""
