"""From YAML to a checked block."""
