"""Imported models, as their files have them and as they are drawn."""
