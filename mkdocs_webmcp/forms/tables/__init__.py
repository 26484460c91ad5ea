"""Reads the tables that `lookup` searches, as spreadsheets really save them."""
