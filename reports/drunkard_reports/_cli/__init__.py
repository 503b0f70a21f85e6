"""The `drunkard` command."""
