"""The subset of Jinja in `output`, `link` and `checks`, compiled to a tree that the browser evaluates."""
