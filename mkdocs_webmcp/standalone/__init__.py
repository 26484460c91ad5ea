"""The Markdown extension for generators that run no plugins, and what it does for Zensical."""
