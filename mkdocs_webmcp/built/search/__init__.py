"""Prepares what `search_docs` and `list_pages` read."""
