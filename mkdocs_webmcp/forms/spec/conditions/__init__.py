"""Compiles the conditions of fields and options, and puts them into words for agents."""
