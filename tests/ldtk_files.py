"""Small LDtk projects, written from the format's description."""

import numpy as np

VALUES = [
    {"value": 1, "identifier": "grass", "color": "#000000"},
    {"value": 2, "identifier": "water", "color": "#000000"},
    {"value": 5, "identifier": None, "color": "#E0CC90"},
]
GROUND, SHADING, DECOR, TILES = 1, 2, 3, 9  # uids


def int_grid(values, grid=8, **more):
    return {"layerDefUid": GROUND, "__gridSize": grid, "intGridCsv": np.ravel(values).tolist()} | more


def tiles(*places, grid=8, uid=DECOR, key="gridTiles"):
    """Each place is a column, a row and a tile's number."""
    entries = [{"px": [x * grid, y * grid], "t": number} for x, y, number in places]
    return {"layerDefUid": uid, "__gridSize": grid, "__tilesetDefUid": TILES, key: entries}


def level(*layers, size=(24, 16), x=0, y=0, **more):
    """The top layer comes first."""
    return {"worldX": x, "worldY": y, "pxWid": size[0], "pxHei": size[1], "layerInstances": list(layers)} | more


def ldtk(*levels, layout="Free", picture="tiles.png", **more):
    tileset = {"uid": TILES, "identifier": "Set", "relPath": picture, "pxWid": 8, "tileGridSize": 2}
    layers = [
        {"uid": GROUND, "identifier": "Ground", "intGridValues": VALUES},
        {"uid": SHADING, "autoSourceLayerDefUid": GROUND},
        {"uid": DECOR},
    ]
    definitions = {"layers": layers, "tilesets": [tileset | {"enumTags": [{"enumValueId": "Snow", "tileIds": [0]}]}]}
    return {"defaultGridSize": 8, "worldLayout": layout, "defs": definitions, "levels": list(levels)} | more
