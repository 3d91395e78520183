"""Readers of tile maps."""
