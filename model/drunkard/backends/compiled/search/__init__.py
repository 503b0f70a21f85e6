"""The kernels of backends/search, which builds endless deals. They know no rules."""
