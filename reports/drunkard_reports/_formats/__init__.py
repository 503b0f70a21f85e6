"""One module for each output format. A format renders documents, never results."""
