"""The kernels that numba compiles.

Each engine has a folder, whose `engine.py` does one of the kinds of work in backends/work.py.
"""
