"""Dock panels, one a file."""
