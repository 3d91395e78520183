import numpy as np
import pytest

from assets import aseprite_frame, png_of, written
from tonewright.exchange.formats.sprites.reader import read_animation, read_sheet
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.settings.life import Indexing
from tonewright.world.sprites.indexing import solid_pixels

ART = np.dstack([np.random.default_rng(0).integers(60, 200, (4, 12, 3)), np.full((4, 12), 255)]).astype(np.uint8)


def sheet_file(folder, frames, **meta):
    written(folder / "art.png", png_of(np.pad(ART, ((0, 1), (0, 0), (0, 0)))))
    return written(folder / "a.json", {"frames": frames, "meta": {"image": "art.png", **meta}})


@pytest.mark.parametrize("backdrop", [(0, 0, 0, 0), (255, 0, 255, 255), (255, 255, 255, 255)])
def test_the_backdrop_goes_and_the_white_of_an_eye_stays(tmp_path, backdrop):
    picture = np.full((8, 16, 4), backdrop)
    picture[2:6, 2:14], picture[3, 5] = ART, 255
    (frame,) = read_sheet(written(tmp_path / "a.png", png_of(picture)), Indexing()).frames
    assert np.array_equal(solid_pixels(frame), np.pad(np.ones((4, 12), bool), 2))


def test_a_grid_plays_a_row_or_every_cell_that_is_filled(tmp_path):
    picture = np.vstack([ART, ART[::-1]])
    picture[4:, 8:] = 0
    path = written(tmp_path / "a.png", png_of(picture))
    assert len(read_sheet(path, Indexing(columns=3, rows=2)).frames) == 5
    assert np.array_equal(read_sheet(path, Indexing(columns=3, rows=2, row=2)).frames, np.hsplit(ART[::-1, :8], 2))
    with pytest.raises(TonewrightError, match="cannot be cut"):
        read_sheet(path, Indexing(columns=13))


def test_trimmed_padded_and_rotated_frames_go_back_unscaled_to_their_places(tmp_path):
    trimmed, padded, rotated = aseprite_frame(0, 3, 4, 5, 1), aseprite_frame(3, 2, 2, 1, 6), aseprite_frame(7, 4, 2)
    padded["frame"] |= {"w": 4, "h": 4}
    expected = np.zeros((3, 8, 8, 4), np.uint8)
    expected[0, 1:5, 5:], expected[1, 6:, 1:3], expected[2, :2, :4] = ART[:, :3], ART[1:3, 4:6], np.rot90(ART[:, 7:9])
    path = sheet_file(tmp_path, [trimmed, padded, rotated | {"rotated": True}])
    assert np.array_equal(read_sheet(path, Indexing()).frames, expected)


@pytest.mark.parametrize(
    ("direction", "sequence"),
    [
        ("forward", (0, 1, 1, 2)),
        ("reverse", (2, 1, 1, 0)),
        ("pingpong", (0, 1, 1, 2, 1, 1)),
        ("pingpong_reverse", (2, 1, 1, 0, 1, 1)),
    ],
)
def test_a_tag_plays_in_its_direction_at_its_own_pace(tmp_path, direction, sequence):
    frames = [aseprite_frame(3 * index, 3, 4, milliseconds=time) for index, time in enumerate((900, 50, 100, 50))]
    tags = [{"name": "idle", "from": 0, "to": 0}, {"name": "walk", "from": 1, "to": 3, "direction": direction}]
    path = sheet_file(tmp_path, frames, frameTags=tags)
    animation = read_animation(path, Indexing(tag="walk"))
    assert (animation.sequence, animation.rate) == (sequence, 20)
    with pytest.raises(TonewrightError, match=r"no tag 'wlak'.*walk"):
        read_sheet(path, Indexing(tag="wlak"))


@pytest.mark.parametrize(
    ("names", "order"), [(("a 10.ase", "a 2.ase", "a 9.ase"), [2, 3, 1]), (("run 1", "idle 0", "run 0"), [1, 2, 3])]
)
def test_named_frames_go_by_their_numbers_or_else_by_the_file(tmp_path, names, order):
    frames = {name: aseprite_frame(0, 3, 4, milliseconds=time) for time, name in enumerate(names, 1)}
    assert read_sheet(sheet_file(tmp_path, frames), Indexing()).milliseconds == order


def test_limits_and_bad_sheets(tmp_path):
    with pytest.warns(TonewrightWarning, match="first 32 of its 40"):
        assert len(read_sheet(sheet_file(tmp_path, [aseprite_frame(0, 3, 4)] * 40), Indexing()).frames) == 32
    with pytest.raises(TonewrightError, match="outside the picture"):
        read_sheet(sheet_file(tmp_path, [aseprite_frame(11, 3, 4)]), Indexing())
    with pytest.raises(TonewrightError, match="nothing to draw"):
        read_sheet(written(tmp_path / "a.png", png_of(np.zeros((4, 4, 4)))), Indexing())
    (frame,) = read_animation(written(tmp_path / "a.png", png_of(np.tile(ART, (12, 16, 1)))), Indexing()).drawing
    assert (len(frame[0]), len(frame)) == (96, 24)
