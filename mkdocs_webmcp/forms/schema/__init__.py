"""Reads JSON Schemas of any draft, whether they stand alone or in an OpenAPI file."""
