"""The engine for a browser, which has no numba: a sampler in JavaScript."""
