"""Makes the models of the built-in kits. Run `python -m scripts.kit` from the repository's root.

Pieces are in metres, stand on y = 0 and face +z. They are seen at 12 to 24 texels a metre, so patterns are flat patches
of a lighter or darker tone, as a pixel artist would lay them, and only what shapes a silhouette or a shadow is solid.
"""
