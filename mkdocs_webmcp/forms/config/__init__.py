"""A config file's JSON Schema, as the block that writes the file."""
