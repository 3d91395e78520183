"""Forks a saver again and again, kills it at a random moment, and prints what each left in the file."""

import json
import os
import random
import signal
import sys
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import numpy as np

from tonewright import save
from tonewright.projects.edits import with_values
from tonewright.projects.files import read_example, read_project
from tonewright.projects.paintmap import Box, PaintMap

path, kills = Path("work.tonewright"), int(sys.argv[1])
noise = PaintMap().written(Box(0, 0, 128, 128), np.random.default_rng(0).integers(-127, 128, (128, 128, 1)))
plain = read_example("valley")
projects = {"plain": plain, "painted": with_values(plain, {"paint.layers.clearing.map": noise})}

whole = {}
for name, project in projects.items():
    save(project, path)
    assert read_project(path) == project
    whole[path.read_bytes()] = name
started = time.perf_counter()
for project in projects.values():
    save(project, path)
both_saves = time.perf_counter() - started

found, chance = Counter(), random.Random(0)
for _ in range(kills):
    ready, tell = os.pipe()
    if not (saver := os.fork()):
        try:
            for project in cycle(projects.values()):
                save(project, path)
                os.write(tell, b".")
        finally:
            os._exit(1)
    os.close(tell)
    os.read(ready, 1)
    time.sleep(chance.uniform(0, both_saves))
    os.kill(saver, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(saver, 0)[1]) == -signal.SIGKILL
    os.close(ready)
    found[whole.get(path.read_bytes() if path.exists() else None, "damaged")] += 1
print(json.dumps(found | Counter(drafts=len(list(Path().glob(".*.tmp"))))))
