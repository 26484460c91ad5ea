"""From built pages to tools and the manifest; asset injection."""
