"""Brushes: they turn a path over the land into paint. They know nothing of the editor."""
