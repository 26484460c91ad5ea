"""The columns that a lookup uses, and how its fields filter them."""
