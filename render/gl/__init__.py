"""Thin wrappers over OpenGL. Its objects are freed once nothing refers to them."""
