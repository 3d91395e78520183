"""Uses the settings that say how a heightmap is read, and the facts that `inspect` gives of one."""

import struct
from pathlib import Path

import tonewright

metres = [10 * (row + column) - 20 for row in range(16) for column in range(16)]
metres[40], metres[200] = -32768, 30000
Path("N00E000.hgt").write_bytes(struct.pack(">256h", *metres))

project = tonewright.load("stage")
facts = tonewright.inspect("N00E000.hgt")
assert [facts[key] for key in ("sign", "encoding", "min", "max", "voids")] == ["signed", None, -20, 280, 1]
assert facts["wild_samples"] == 1 and list(facts["guesses"]) == ["terrain.heights.wild_samples"]

CHOICES = {
    "terrain.raw.sign": ("auto", "unsigned", "signed"),
    "terrain.heights.encoding": ("auto", "grey", "terrarium", "mapbox"),
    "terrain.heights.wild_samples": ("auto", "drop", "keep"),
    "terrain.heights.voids": ("keep", "fill"),
    "terrain.heights.invert": (True, False),
}
for setting, choices in CHOICES.items():
    for choice in choices:
        project = tonewright.change(project, {setting: choice})
        assert tonewright.value(project, setting) == choice
assert tonewright.inspect("N00E000.hgt", project=project)["max"] == 30000
assert tonewright.import_file(project, "N00E000.hgt").terrain.heightmap
