"""Loads the examples that came with the built-in kits, and links to each of the kits' pieces."""

import warnings

import tonewright

PIECES = {
    "village": """barrel bench boat boathouse cart cottage crate farmhouse fence fish_stall fruit_stall gabled_house
        inn jetty lantern_post paving quay quay_corner sacks sailing_boat tall_house well windmill worn_paving""",
    "crypt": """arch banner bones brazier broken_floor broken_pillar candles corner cracked_floor crystal dais floor
        low_corner low_wall niche open_sarcophagus pillar rubble ruined_wall sarcophagus skull stairs urn wall
        wall_torch""",
}
empty = tonewright.load("empty")
with tonewright.Renderer() as renderer:
    for kit, names in PIECES.items():
        assert tonewright.value(tonewright.load(kit), "things")
        models = {name: {"file": f"builtin:{kit}/{name}.glb"} for name in names.split()}
        things = [{"kind": "model", "model": name} for name in models]
        with warnings.catch_warnings(action="error"):  # a missing file is only a warning
            built = renderer.render(tonewright.change(empty, {"models": models, "things": things}), (96, 54))
        assert built != renderer.render(empty, (96, 54))
