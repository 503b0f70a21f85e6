"""The command line, documents and figures."""
