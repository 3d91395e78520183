"""Readers of palettes."""
