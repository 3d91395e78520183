"""Moves, turns and resizes two things as one."""

import tonewright

crates = [{"kind": "model", "model": "crate", "x": x} for x in (-1, 1)]
project = tonewright.load("empty", {"models": {"crate": {"file": "builtin:village/crate.glb"}}, "things": crates})
project = tonewright.arrange(project=project, things=[0, 1], move=(5, 1, 0), turn=90, resize=2)
assert [(t.x, t.lift, t.z, t.turn, t.size) for t in project.things] == [(5, 1, 2, 90, 2), (5, 1, -2, 90, 2)]
