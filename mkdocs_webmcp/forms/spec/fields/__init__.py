"""Compiles fields: their values, which of them are secret, and the checks across them."""
