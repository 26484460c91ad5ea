"""Forms in MkDocs pages that people use and browser agents call as WebMCP tools."""
