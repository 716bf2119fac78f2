"""What the quick commands and the Python API need of a project, without waiting for a run."""
