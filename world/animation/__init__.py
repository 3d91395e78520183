"""Models that move: their rigs, their clips as tables of poses, and the things that play them."""
