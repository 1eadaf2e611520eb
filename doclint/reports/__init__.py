"""Reports: a module to a format, each with `render(report, settings) -> str`."""
