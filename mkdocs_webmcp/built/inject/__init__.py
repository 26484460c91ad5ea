"""Links the scripts and the stylesheet into built pages."""
