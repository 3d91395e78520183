"""Lettering, maps and plates, laid over the picture."""
