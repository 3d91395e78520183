"""Terrain, scatter, sprites and colour: numpy in, numpy out."""
