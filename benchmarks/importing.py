"""How reading grows with a file, and how long large imports hold up the window. It needs a display."""

import json
import shutil
import struct
import tempfile
import time
import tracemalloc
from itertools import cycle
from pathlib import Path

import numpy as np
import png
import tifffile
from PIL import Image
from qtpy.QtCore import QTimer
from qtpy.QtWidgets import QApplication

import tonewright
from timing import report
from tonewright.projects.links import built_in_files
from windows import opened, wait

RUNS, PIECES = 5, 200
SLACK = 1.25  # for the noise in a ratio of two times
random = np.random.default_rng(1)


def land(samples: int) -> np.ndarray:
    side = round(samples**0.5)
    z, x = np.mgrid[:side, :side]
    return (np.sin(x / 40) * np.sin(z / 31) + 1) * 0.49 + random.random((side, side)) * 0.01


def mesh(triangles: int) -> tuple[np.ndarray, np.ndarray]:
    heights = land(round((triangles / 2) ** 0.5 + 1.4) ** 2)
    side = len(heights)
    z, x = np.mgrid[:side, :side]
    corners = (z * side + x)[:-1, :-1].reshape(-1, 1) + np.array([0, side, 1, 1, side, side + 1])
    return np.dstack([x, heights * 40, z]).reshape(-1, 3).astype("<f4"), corners.reshape(-1, 3).astype("<u4")


def write_palette(path: Path, colours: int) -> None:
    path.write_text("GIMP Palette\n" + "".join(f"{r} {g} {b}\n" for r, g, b in random.integers(0, 256, (colours, 3))))


def write_sprite(path: Path, pixels: int) -> None:
    Image.fromarray(random.integers(100, 256, (*land(pixels).shape, 4), np.uint8)).save(path)


def write_heights(path: Path, samples: int) -> None:
    deep = (land(samples) * 65535).astype("<u2")
    if path.suffix == ".png":
        png.from_array(deep, "L;16").save(path)
    elif path.suffix == ".tif":
        tifffile.imwrite(path, deep.astype("f4"))
    else:
        deep.tofile(path)


def write_map(path: Path, tiles: int) -> None:
    ids = (land(tiles) * 8 + 1).astype(int)
    size, rows = f'width="{len(ids)}" height="{len(ids)}"', ",\n".join(",".join(map(str, row)) for row in ids.tolist())
    path.write_text(f'<map {size}><layer {size}><data encoding="csv">{rows}</data></layer></map>')


def write_obj(path: Path, triangles: int) -> None:
    points, faces = mesh(triangles)
    with path.open("w") as file:
        np.savetxt(file, points, "v %.4f %.4f %.4f")
        np.savetxt(file, faces + 1, "f %d %d %d")


def write_glb(path: Path, triangles: int) -> None:
    points, faces = mesh(triangles)
    scene = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(points)},
            {
                "bufferView": 0,
                "componentType": 5125,
                "type": "SCALAR",
                "count": faces.size,
                "byteOffset": points.nbytes,
            },
        ],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes + faces.nbytes}],
        "buffers": [{"byteLength": points.nbytes + faces.nbytes}],
    }
    chunks = {b"JSON": json.dumps(scene).encode().ljust(1024), b"BIN\0": points.tobytes() + faces.tobytes()}
    body = b"".join(struct.pack("<I", len(content)) + name + content for name, content in chunks.items())
    path.write_bytes(b"glTF" + struct.pack("<II", 2, len(body) + 12) + body)


def write_vox(path: Path, voxels: int) -> None:
    heights = (land(voxels // 4) * 30).astype(int)
    y, x, depth = np.indices((*heights.shape, 4)).reshape(3, -1)
    cells = np.stack([x, y, heights[y, x] + depth, 1 + heights[y, x]], 1).astype(np.uint8)
    body = struct.pack("<4s5I4s3I", b"SIZE", 12, 0, 256, 256, 40, b"XYZI", 4 + cells.nbytes, 0, len(cells))
    path.write_bytes(
        struct.pack("<4sI4sII", b"VOX ", 150, b"MAIN", 0, len(body) + cells.nbytes) + body + cells.tobytes()
    )


CASES = [
    ("palette", "25 colours.gpl", write_palette, 25),
    ("sprite", "96 pixels a side.png", write_sprite, 96**2),
    *(("heightmap", f"512 samples a side{suffix}", write_heights, 512**2) for suffix in (".png", ".tif", ".r16")),
    ("map", "128 tiles a side.tmx", write_map, 128**2),
    ("model", "20,000 triangles.glb", write_glb, 20_000),
    ("model", "20,000 triangles.obj", write_obj, 20_000),
    ("model", "20,000 voxels.vox", write_vox, 20_000),
]


def cost(path: Path, kind: str) -> np.ndarray:
    """The file's kilobytes, and an import's processor milliseconds and traced megabytes."""
    stage = tonewright.load("stage")
    started = time.process_time()
    tonewright.import_file(stage, path, kind)
    milliseconds = (time.process_time() - started) * 1000
    tracemalloc.start()
    tonewright.import_file(stage, path, kind)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([path.stat().st_size / 2**10, milliseconds, peak / 2**20])


def stalls(is_done) -> np.ndarray:
    """The milliseconds between turns of the event loop."""
    ticks = [time.perf_counter()]
    while not is_done() and ticks[-1] < ticks[0] + 60:
        wait(0.005)
        ticks.append(time.perf_counter())
    return np.diff(ticks) * 1000


with tempfile.TemporaryDirectory() as home:
    for kind, name, write, usual in CASES:
        small, large = Path(home, name), Path(home, f"ten times {name}")
        write(small, usual)
        write(large, 10 * usual)
        # In turn, so that other work on the machine slows both alike.
        costs = np.median([[cost(small, kind), cost(large, kind)] for _ in range(RUNS)], axis=0)
        size, *growths = costs[1] / costs[0]
        figures = (f"{a:.2f} to {b:.2f} {unit}" for a, b, unit in zip(*costs, ("KB", "ms", "MB"), strict=True))
        report(f"{name}, and ten times that", f"{', '.join(figures):<72}", max(growths) <= SLACK * size)


def large_models(window, home: str) -> None:
    for name, write in (("large.glb", write_glb), ("large.obj", write_obj)):
        write(Path(home, name), 200_000)
        window.studio.document.history.setIndex(0)
        wait(2)
        window.take(Path(home, name))
        dialog = QApplication.activeModalWidget()
        reading = stalls(dialog.ok_button.isEnabled)
        drawing = stalls(lambda dialog=dialog: not dialog.preview.pixmap().isNull())
        dialog.ok_button.click()
        end = time.perf_counter() + 2
        drawing = np.concatenate([drawing, stalls(lambda end=end: time.perf_counter() > end)])
        report(f"200,000 triangles in the editor, as {name}: ready in", f"{reading.sum():.0f} ms")
        report(
            "  the longest stall while reading, and while drawing", f"{reading.max():.0f} and {drawing.max():.0f} ms"
        )


def many_pieces(window, home: str) -> None:
    for number, source in zip(range(PIECES), cycle(built_in_files())):
        shutil.copy(source, Path(home, f"{source.stem} {number}.glb"))
    Path(home, "damaged.glb").write_bytes(built_in_files()[0].read_bytes()[:500])
    window.studio.document.history.setClean()
    window.files.open("empty")
    wait(2)
    window.importing.offer_many([Path(home)])
    dialog, shown = QApplication.activeModalWidget(), set()
    dialog.progress.valueChanged.connect(shown.add)
    reading = stalls(lambda: dialog.ok_button.isEnabled() and not dialog.picker.lineup.picture.isNull())
    is_named = "damaged.glb" in dialog.notes.toPlainText()
    QTimer.singleShot(0, dialog.ok_button.click)
    end = time.perf_counter() + 4
    arriving = stalls(lambda: time.perf_counter() > end)
    started = time.perf_counter()
    window.studio.document.edit({"light.hour": 15}, "Hour")
    window.studio.viewport.grabFramebuffer()
    frame = (time.perf_counter() - started) * 1000
    arrived = len(window.studio.project.things)
    report(f"{PIECES} pieces and a damaged file in the editor: ready in", f"{reading.sum():.0f} ms")
    report(
        "  pieces placed, and whether the damaged one is named",
        f"{arrived}, {is_named}",
        arrived == PIECES and is_named,
    )
    report("  steps of progress shown", f"{len(shown)}", len(shown) > 3)
    report(
        "  the longest stall while reading and previewing", f"{reading.max():.0f} ms", reading.max() < reading.sum() / 5
    )
    report("  the longest as they arrive in the view", f"{arriving.max():.0f} ms")
    report("  an edit and its frame afterwards", f"{frame:.0f} ms")


with opened("stage") as window:
    for measure in (large_models, many_pieces):
        with tempfile.TemporaryDirectory() as home:
            measure(window, home)
