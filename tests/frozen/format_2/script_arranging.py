"""Lays a row of pieces, and lets a thing down onto one."""

import tonewright

piece = {"file": "builtin:village/crate.glb", "origin": "file"}
project = tonewright.place(tonewright.load("empty", {"models": {"crate": piece}}), "model", 0, 0, model="crate")
row = tonewright.repeat(project=project, things=[0], to=(6, 0), spacing=2)
assert [thing.x for thing in row.things] == [0, 2, 4, 6]
stacked = tonewright.settle(project=tonewright.place(row, "model", 2, 0, model="crate"), things=[4], from_above=True)
assert stacked.things[4].lift > 0.2
