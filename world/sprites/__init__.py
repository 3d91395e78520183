"""Index sprites: their art, their atlas, and where they stand."""
