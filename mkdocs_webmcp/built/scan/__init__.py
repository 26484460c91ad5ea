"""From built pages to their tools and schemas."""
