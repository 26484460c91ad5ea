"""What changed between two manifests: first as data, and then in words."""
