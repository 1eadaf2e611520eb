"""A queue of jobs in one file."""


class Queue:
    """Holds jobs until a worker takes them."""

    def __init__(self, path, max_retries=3):
        self.path, self.max_retries, self.jobs = path, max_retries, []

    def put(self, job):
        """Adds a job at the end."""
        self.jobs.append(job)
