"""Packs of models: which files belong together, how large they are, and where they go."""
