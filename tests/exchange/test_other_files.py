"""A sound file of a kind that is not read is never called damaged."""

import pytest

import tonewright
from assets import aseprite_frame, png_of, tmj, written
from tonewright.projects.errors import TonewrightError

ATLAS = {"textures": [{"image": "a.png", "frames": [aseprite_frame(0, 2, 2)]}], "meta": {}}
CASES = [
    ("package.json", {"name": "game", "version": "1.0.0"}, None, 'expected a sheet with a list of "frames"'),
    ("package.json", {"name": "game", "version": "1.0.0"}, "map", "expected a Tiled or LDtk map"),
    ("manifest.json", {"name": "game", "orientation": "portrait"}, None, "expected a Tiled or LDtk map"),
    ("list.json", "[1, 2]", None, "expected a sheet"),
    ("list.tmj", "[1, 2]", None, "expected a Tiled or LDtk map"),
    ("clip.json", {"frames": [[0, 0, 8, 8]]}, None, "expected a sheet"),
    ("atlas.json", ATLAS, None, r"TexturePacker multi-atlas.*JSON \(Hash\)"),
    ("world.json", {"maps": [{"fileName": "a.tmx"}], "type": "world"}, None, "Tiled world.*one of its maps"),
    ("set.json", {"tilewidth": 8, "tiles": [], "type": "tileset"}, None, "tileset.*a map that uses it"),
    ("set.tmx", '<tileset name="a" tilewidth="8"/>', None, "tileset.*a map that uses it"),
    ("map.json", tmj(), "sprite", "it is a Tiled map, not a sheet"),
    ("sheet.json", {"frames": [aseprite_frame(0, 2, 2)]}, "map", "it is a sprite sheet, not a Tiled"),
    ("memory.tmx", '<tmx version="1.4"><body/></tmx>', None, "expected a Tiled or LDtk map"),
    ("note.ldtk", "to do: draw the map", None, "expected a Tiled or LDtk map"),
    ("note.txt", "to do: choose colours", None, "line 1: .*expected a GIMP, JASC or Paint.NET palette"),
    ("sound.pal", b"RIFF\4\0\0\0WAVE", None, "(WAVE|audio file)"),
    ("picture.pal", png_of([[0]]).ljust(96, b"\0"), None, "(expected a JASC or RIFF palette|PNG picture)"),
    ("data.gpl", bytes(range(64)), None, "not text in UTF-8"),
]


@pytest.mark.parametrize(("name", "content", "kind", "message"), CASES, ids=range(len(CASES)))
def test_it_is_told_what_was_expected(tmp_path, monkeypatch, name, content, kind, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TonewrightError, match=f"{name}: .*{message}") as refusal:
        tonewright.inspect(written(tmp_path / name, content).name, kind)
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize("name", ["a.json", "a.ldtk"])
def test_cut_json_is_still_called_damaged(tmp_path, name):
    with pytest.raises(TonewrightError, match=": damaged"):
        tonewright.inspect(written(tmp_path / name, '{"frames": [{'))
