import numpy as np
import pytest

from assets import aseprite_frame, png_of, written
from sprite_files import BLUE, CLEAR, GREEN, RED
from tonewright.exchange.formats.sprites.reader import read_sheet
from tonewright.exchange.picture import read_rgba
from tonewright.projects.settings.life import Indexing

# Each column of the sheet is a cel two pixels tall: three bodies, then three heads that cover only the upper pixel.
BODIES, HEADS = [RED, GREEN, BLUE], [GREEN, BLUE, RED]
CELS = [(layer, frame) for layer in ("body", "head") for frame in range(3)]
WHOLE = list(zip(HEADS, BODIES, strict=True))
LAYERS = [{"name": "figure"}, {"name": "body", "opacity": 128}, {"name": "head", "group": "figure"}]
TAGS = [{"name": "idle", "from": 0, "to": 0}, {"name": "walk", "from": 1, "to": 2, "direction": "reverse"}]
USUAL = "hero ({layer}) {frame}.aseprite"


def played(folder, named, is_hash=False, tag="", **meta):
    """`named` pairs names with cels. Gives the two pixels of each step, and its time."""
    written(folder / "a.png", png_of([BODIES + HEADS, BODIES + [CLEAR] * 3]))
    entries = [
        aseprite_frame(CELS.index(cel), 1, 2, milliseconds=10 * cel[1] + 10) | {"filename": name} for name, cel in named
    ]
    frames = {entry.pop("filename"): entry for entry in entries} if is_hash else entries
    sheet = read_sheet(written(folder / "a.json", {"frames": frames, "meta": meta}), Indexing(tag=tag))
    return [tuple(map(tuple, sheet.frames[index][:2, 0].tolist())) for index in sheet.order], sheet.milliseconds


def named(pattern, cels=CELS):
    return [(pattern.format(layer=layer, frame=frame, count=frame + 1), (layer, frame)) for layer, frame in cels]


@pytest.mark.parametrize("is_hash", [False, True])
@pytest.mark.parametrize("pattern", [USUAL, "body ({layer}) {frame}.ase", "{layer}_{count:03}", "hero/{frame}/{layer}"])
def test_layers_are_stacked_in_their_listed_order_and_tags_count_whole_frames(tmp_path, pattern, is_hash):
    entries = named(pattern)[::-1]
    assert played(tmp_path, entries, is_hash, layers=LAYERS) == (WHOLE, [10, 20, 30])
    assert played(tmp_path, entries, is_hash, "walk", layers=LAYERS, frameTags=TAGS) == (WHOLE[:0:-1], [30, 20])


def test_the_usual_names_need_no_list_of_layers(tmp_path):
    assert played(tmp_path, named(USUAL))[0] == WHOLE
    assert played(tmp_path, named("hero ({layer}).aseprite", CELS[::3]))[0] == WHOLE[:1]


def test_empty_cels_and_frames_may_be_left_out(tmp_path):
    entries = named(USUAL, [("body", 1), ("body", 2), ("head", 2)])
    assert played(tmp_path, entries, tag="walk", frameTags=TAGS)[0] == [WHOLE[2], (GREEN, GREEN)]


def test_tags_may_be_split_too_and_overlap(tmp_path):
    spans = {"walk": (1, 2), "walk on": (0, 1)}
    entries = [
        (f"hero ({layer}) #{tag} {frame - first}.aseprite", (layer, frame))
        for tag, (first, last) in spans.items()
        for layer, frame in CELS
        if first <= frame <= last
    ]
    tags = [{"name": tag, "from": first, "to": last} for tag, (first, last) in spans.items()]
    assert [played(tmp_path, entries, True, tag, frameTags=tags)[0] for tag in spans] == [WHOLE[1:], WHOLE[:2]]


def test_blend_modes_and_z_indices_apply(tmp_path):
    layers = [{"name": "body", "cels": [{"frame": 1, "zIndex": 1}]}, {"name": "head", "blendMode": "darken"}]
    assert played(tmp_path, named(USUAL), layers=layers)[0][:2] == [((40, 40, 40, 255), RED), (GREEN, GREEN)]


def test_names_that_only_look_like_layers_stay_frames(tmp_path):
    tags = [{"name": "body", "from": 0, "to": 2}, {"name": "head", "from": 3, "to": 5}]
    assert played(tmp_path, named("{layer}_{frame}"), layers=LAYERS, frameTags=tags)[0][0] == (RED, RED)
    assert len(played(tmp_path, named("hero ({layer}) {frame}.png"))[0]) == 6


def test_the_sample_has_a_head_over_a_body(samples):
    bodies, heads = read_rgba(samples / "faults/layers.png").reshape(8, 2, 2, 8, 4).transpose(1, 2, 0, 3, 4)
    frames = read_sheet(samples / "faults/layers.json", Indexing()).frames
    assert heads.any() and np.array_equal(frames, np.where(heads[..., 3:], heads, bodies))
