"""Scene passes: each draws one part of the world into the frame."""
