"""Asks a real Chromium."""
