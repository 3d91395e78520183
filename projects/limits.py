"""Sizes past which input is refused before anything is allocated."""

MAX_TERRAIN_CELLS = 1024
MAX_PALETTE_COLOURS = 256
MAX_IMAGE_SIDE = 16384
MAX_PROJECT_BYTES = 64 * 2**20
MAX_SPRITE_SIDE = 96
MAX_SPRITE_FRAMES = 8
MAX_SECONDS = 1e9
MAX_SCALE = 128
MAX_PAN = 1_000_000
MAX_PAINT_REACH = 1056  # samples from the centre: the largest terrain's, rounded up to a tile
MAX_LEVEL = 31
MAX_THINGS = 5000
MAX_TILES = 16
MAX_BLADES = 5_000_000
MAX_MOVERS = 256
MAX_PATH_POINTS = 4096
