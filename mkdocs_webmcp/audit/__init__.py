"""What agents may do on a site, what is wrong with its tools, and what has changed."""
