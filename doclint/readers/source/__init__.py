"""The source reader: from a dotted name to its definition, without importing anything."""
