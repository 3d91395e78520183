"""Starts a saver again and again, kills it at a random moment, and prints what each left in the file."""

import json
import multiprocessing
import random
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


def keep_saving(tell):
    for project in cycle(projects.values()):
        save(project, path)
        tell.send(None)


if __name__ == "__main__":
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
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    for _ in range(kills):
        ready, tell = context.Pipe(duplex=False)
        saver = context.Process(target=keep_saving, args=(tell,))
        saver.start()
        tell.close()
        ready.recv()
        time.sleep(chance.uniform(0, both_saves))
        assert saver.is_alive()
        saver.kill()
        saver.join()
        found[whole.get(path.read_bytes() if path.exists() else None, "damaged")] += 1
    print(json.dumps(found | Counter(drafts=len(list(Path().glob(".*.tmp"))))))
