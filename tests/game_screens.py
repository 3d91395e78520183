"""A made-up game's screen, whose colours and layout are known."""

import numpy as np

SAND, LEAF, POND, ROOF, INK = (250, 200, 130), (120, 176, 44), (70, 170, 224), (208, 88, 44), (8, 4, 12)
PANEL = (240, 80, 200)  # its interface, which is no part of the scene
RAMPS = {
    SAND: [(200, 124, 64), (232, 164, 96), SAND],
    LEAF: [(36, 92, 52), (72, 140, 44), LEAF],
    POND: [(40, 84, 148), (52, 128, 188), POND],
    ROOF: [(112, 36, 36), (160, 56, 36), ROOF],
}
SIZE, PANEL_BOX = (200, 160), (0, 130, 200, 30)
POND_AT, LEAF_AT = (20, 110), (150, 20)


def game_screen(outlined=True, dithered=False, seed=0):
    random, (y, x) = np.random.default_rng(seed), np.indices(SIZE[::-1])
    picture = np.empty((*y.shape, 3), np.uint8)
    picture[:] = SAND
    if dithered:
        picture[((x + y) % 2 == 0) & (y % 40 < 10)] = RAMPS[SAND][1]
    blobs = [((LEAF, ROOF, LEAF, SAND)[n % 4], *random.uniform((0, 0, 5), (200, 130, 11))) for n in range(44)]
    for colour, left, top, radius in [*blobs, (POND, *POND_AT, 24), (LEAF, *LEAF_AT, 14)]:
        away = np.hypot(x - left, y - top)
        if outlined:
            picture[away < radius + 1] = INK
        for step, share in zip(RAMPS[colour], (1, 0.85, 0.7), strict=True):
            picture[away < radius * share] = step
    picture[PANEL_BOX[1] :] = PANEL
    return picture


def colours_of(picture):
    return set(map(tuple, np.unique(np.asarray(picture)[..., :3].reshape(-1, 3), axis=0).tolist()))
