"""Rules on example code, which is read but never run."""
