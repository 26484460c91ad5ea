"""The half that reads a built site."""
