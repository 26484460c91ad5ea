"""The half that writes forms."""
