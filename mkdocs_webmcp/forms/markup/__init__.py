"""From a spec to a form's elements."""
