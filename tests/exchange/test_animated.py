import numpy as np
import pytest

import tonewright
from assets import written
from sprite_files import GREEN, animation, hopping
from tonewright.exchange.formats.sprites.reader import read_animation, read_sheet
from tonewright.exchange.sprite import read_sprite
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.settings.life import Indexing

FORMATS = {"a.gif": "GIF", "a.png": "PNG", "a.apng": "PNG", "a.webp": "WEBP"}


def frames_in(path):
    frames = np.array(read_sheet(path, Indexing()).frames)
    return frames * (frames[..., 3:] > 0)


@pytest.mark.parametrize("backdrop", [(0, 0, 0, 0), GREEN], ids=["clear", "plain"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_frame_and_delay_is_read(tmp_path, name, backdrop):
    path = written(tmp_path / name, animation(hopping(3, backdrop), FORMATS[name], [50, 150, 100]))
    assert np.array_equal(frames_in(path), hopping())
    played = read_animation(path, Indexing())
    assert (played.sequence, played.rate) == ((0, 1, 1, 1, 2, 2), 20)


@pytest.mark.parametrize("name", FORMATS)
def test_an_animation_is_a_sprite_even_if_shaped_like_a_palette_or_a_grid(tmp_path, name):
    strips = np.tile(hopping(2, GREEN), (1, 1, 12, 1))
    found = tonewright.inspect(written(tmp_path / name, animation(strips, FORMATS[name], 100)))
    assert (found["kind"], found["frames"], tuple(found["frame_size"])) == ("sprite", 2, (120, 12))


def test_a_grid_that_is_asked_for_cuts_the_first_frame(tmp_path):
    path = written(tmp_path / "a.gif", animation(np.tile(hopping(2), (1, 1, 3, 1)), "GIF", 100))
    assert np.shape(read_sheet(path, Indexing(columns=3)).frames) == (3, 12, 10, 4)


def test_gif_delays_are_as_browsers_play_them(tmp_path):
    path = written(tmp_path / "a.gif", animation(hopping(), "GIF", [0, 10, 20]))
    assert read_sheet(path, Indexing()).milliseconds == [100, 100, 20]


def test_the_still_of_an_apng_is_not_a_frame(tmp_path):
    frames = [hopping(3, GREEN)[2], *hopping()]
    path = written(tmp_path / "a.png", animation(frames, "PNG", [20, 30, 40], default_image=True))
    assert np.array_equal(frames_in(path), hopping()) and read_sheet(path, Indexing()).milliseconds == [20, 30, 40]


def test_a_long_animation_keeps_its_first_frames_and_says_so(tmp_path):
    path = written(tmp_path / "a.gif", animation(hopping(40), "GIF", 50))
    with pytest.warns(TonewrightWarning, match="first 32 of its 40"):
        assert np.array_equal(frames_in(path), hopping(40)[:32])


@pytest.mark.parametrize("name", FORMATS)
def test_a_half_written_animation_is_refused(tmp_path, name):
    content = animation(hopping(), FORMATS[name], 100)
    with pytest.raises(TonewrightError, match=name):
        read_sheet(written(tmp_path / name, content[:-30]), Indexing())


def test_a_built_in_sprite_is_replaced_by_every_frame(tmp_path):
    assert len(set(read_sprite(written(tmp_path / "a.gif", animation(hopping(), "GIF", 100)), "fox"))) == 3
