"""Turns an OpenAPI operation into the keys of an ordinary block."""
