"""From a block to its spec: the plain JSON that the core runs."""
