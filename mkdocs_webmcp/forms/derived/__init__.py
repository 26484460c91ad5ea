"""Fields and outlines that come from a schema, for OpenAPI forms and config files alike."""
