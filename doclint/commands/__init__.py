"""The command line: a module to a command, each a thin shell round the engine."""
