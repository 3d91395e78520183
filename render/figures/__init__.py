"""One character, drawn as a sprite: finely, then reduced by material, then lit and outlined pixel by pixel."""
