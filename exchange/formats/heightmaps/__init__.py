"""Readers of heights."""
