"""The ground: a tile map of materials, and the blended field that every renderer reads from it."""
