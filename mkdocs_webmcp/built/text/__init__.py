"""The site as text, for agents without a browser."""
