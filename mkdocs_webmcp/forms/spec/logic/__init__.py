"""Writes a block's record, which the manifest, the audit and `diff` read."""
