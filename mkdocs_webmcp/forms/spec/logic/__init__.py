"""Writes the `logic` of a block for the manifest, which reviewers read and `diff` compares."""
