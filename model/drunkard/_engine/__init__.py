"""The compiled kernels, and the running of long jobs."""
