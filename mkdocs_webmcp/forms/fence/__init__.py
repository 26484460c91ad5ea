"""Finds blocks in Markdown, and puts their forms back."""
