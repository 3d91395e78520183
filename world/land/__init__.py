"""The land: its levels, its water, and the triangles that show them."""
