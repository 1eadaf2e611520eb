"""Earlier states of a project, read from git without touching the checkout."""
