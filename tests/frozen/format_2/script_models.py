"""Uses what `inspect` says of a model's parts, clips and poses."""

import base64
import json
import struct
import sys
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import tonewright
from tonewright.cli import main

# A triangle, and a clip that makes it three times as tall in two seconds.
buffer = struct.pack("<17f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 1, 1, 1, 1, 3, 1)
Path("sail.gltf").write_text(json.dumps({
    "asset": {"version": "2.0"},
    "nodes": [{"name": "Sail", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [{
        "name": "hoist",
        "samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}],
    }],
    "accessors": [
        {"bufferView": 0, "byteOffset": start, "componentType": 5126, "type": kind, "count": count}
        for start, kind, count in ((0, "VEC3", 3), (36, "SCALAR", 2), (44, "VEC3", 2))
    ],
    "bufferViews": [{"buffer": 0, "byteLength": len(buffer)}],
    "buffers": [{"byteLength": len(buffer), "uri": "data:;base64," + base64.b64encode(buffer).decode()}],
}))

facts = tonewright.inspect("sail.gltf")
assert (facts["parts"], facts["clips"], list(facts["size"])) == (["Sail"], [{"name": "hoist", "seconds": 2}], [1, 1, 0])
assert list(tonewright.inspect("sail.gltf", clip="hoist", time=1)["size"]) == [1, 2, 0]

sys.argv = ["tonewright", "inspect", "sail.gltf", "--json", "--clip", "hoist", "--time", "2"]
with redirect_stdout(StringIO()) as printed, suppress(SystemExit):
    main()
assert json.loads(printed.getvalue())["size"] == [1, 3, 0]
