"""Runs Node.js tools, and a kit's demo in headless Chromium. `scripts/test-engines` installs them."""

import base64
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[1]
PICTURE = "return renderer.domElement.toDataURL();"
_FLAGS = (
    "--use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run "
    "--disable-background-networking --disable-component-update --disable-sync"
)


def node(script, *arguments, given=None):
    result = subprocess.run(
        ["node", ROOT / "tests/engines" / script, *arguments],
        input=json.dumps(given),
        env=os.environ | {"NODE_PATH": str(ROOT / ".tools/engines/node_modules")},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def _decoded(result):
    if not str(result).startswith("data:image/png"):
        return result
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(result.partition(",")[2]))).convert("RGB"))


def browse(folder, query, *scripts):
    """Each script sees `THREE`, `look`, `renderer` and `draw`. A returned picture becomes an array."""
    task = {"folder": str(folder), "query": query, "scripts": scripts}
    found = node("browse.cjs", given=task | {"executablePath": shutil.which("chromium"), "flags": _FLAGS.split()})
    assert not found["problems"], "\n".join(found["problems"])[:4000]
    return [_decoded(result) for result in found["results"]]
