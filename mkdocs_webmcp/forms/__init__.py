"""From a fenced block to a checked description of a form, and on to its elements."""
