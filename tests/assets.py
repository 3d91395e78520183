"""Small files in other programs' formats, written from their specifications."""

import base64
import gzip
import io
import json
import struct
import zlib

import numpy as np
import tifffile
from imagecodecs import zstd_encode
from PIL import Image

QUAD = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 0), (1, 1, 0), (0, 1, 0)], "<f4")
PYRAMID = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 2 0\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n"
_PACKERS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "zstd": zstd_encode,
}


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def codes(colours):
    return ["#" + bytes(each).hex() for each in np.reshape(colours, (-1, 3)).tolist()]


def colours_in(picture):
    return set(codes(np.unique(np.reshape(picture, (-1, 3)), axis=0)))


def corners_of(model):
    return model.vertices["position"][model.triangles]


def png_of(pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def tiff_of(samples, **options):
    tifffile.imwrite(content := io.BytesIO(), samples, **options)
    return content.getvalue()


def hill(side=33):
    """From 0 to 1, and different in every corner."""
    z, x = np.mgrid[0 : 1 : side * 1j, 0 : 1 : side * 1j]
    heights = np.sin(3 * x) * np.sin(2.5 * z) + 0.3 * x + 0.1 * z
    return heights / heights.max()


def ase(swatches, grouped=False):
    """Each swatch is a colour model and its numbers."""
    name = struct.pack(">H", 2) + "a\0".encode("utf-16-be")
    blocks = [
        (1, name + model.ljust(4).encode() + struct.pack(f">{len(each)}fH", *each, 2)) for model, each in swatches
    ]
    blocks = [(0xC001, name), *blocks, (0xC002, b"")] if grouped else blocks
    body = b"".join(struct.pack(">HI", kind, len(block)) + block for kind, block in blocks)
    return b"ASEF" + struct.pack(">HHI", 1, 0, len(blocks)) + body


def riff(colours):
    data = struct.pack("<HH", 0x300, len(colours)) + b"".join(bytes([*each, 0]) for each in colours)
    body = b"PAL note\1\0\0\0x\0data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def aseprite_frame(x, width, height, left=0, top=0, milliseconds=100):
    return {
        "frame": {"x": x, "y": 0, "w": width, "h": height},
        "spriteSourceSize": {"x": left, "y": top, "w": width, "h": height},
        "sourceSize": {"w": 8, "h": 8},
        "duration": milliseconds,
    }


def packed_ids(ids, compression=""):
    return base64.b64encode(_PACKERS[compression](np.asarray(ids, "<u4").tobytes())).decode()


def tmx_layer(ids, encoding="csv", attributes=""):
    ids = np.asarray(ids)
    if encoding == "xml":
        data = "<data>" + "".join(f'<tile gid="{each}"/>' if each else "<tile/>" for each in ids.flat)
    elif encoding == "csv":
        data = '<data encoding="csv">\n' + ",\n".join(",".join(map(str, row)) for row in ids) + "\n"
    else:
        data = f'<data encoding="base64" compression="{encoding}">\n {packed_ids(ids, encoding)}\n'
    return f'<layer name="a" width="{ids.shape[1]}" height="{len(ids)}" {attributes}>{data}</data></layer>'


def tmx(body, attributes='orientation="orthogonal"'):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map width="3" height="2" {attributes}>{body}</map>'


def tmj(*layers, **more):
    return {"width": 3, "height": 2, "orientation": "orthogonal", "tilesets": [], "layers": list(layers)} | more


class Gltf:
    """Starts as one square. Change `json`, `node` and `primitive`, and then take its `text` or `binary`."""

    def __init__(self, points=QUAD):
        self.buffer, self.node = b"", {"mesh": 0}
        self.json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": [], "scenes": [{"nodes": [0]}]}
        self.primitive = {"attributes": {"POSITION": self.accessor(points)}}
        self.json |= {"nodes": [self.node], "meshes": [{"primitives": [self.primitive]}]}

    def view(self, content, **more):
        place = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(content)}
        self.json["bufferViews"].append(place | more)
        self.buffer += content + bytes(-len(content) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, values, kind="<f4", **more):
        values = np.asarray(values, kind).reshape(len(values), -1)
        entry = {
            "bufferView": self.view(values.tobytes()),
            "count": len(values),
            "type": {1: "SCALAR", 16: "MAT4"}.get(values.shape[1], f"VEC{values.shape[1]}"),
            "componentType": {"u1": 5121, "<u2": 5123, "<f4": 5126}[kind],
        }
        self.json["accessors"].append(entry | more)
        return len(self.json["accessors"]) - 1

    def coloured(self, surface, **material):
        self.json["materials"], self.primitive["material"] = [{"pbrMetallicRoughness": surface, **material}], 0
        return self

    def textured(self, image, uvs=QUAD[:, :2], texture=None, **material):
        """`image` is pixels, or the name of a file."""
        self.primitive["attributes"]["TEXCOORD_0"] = self.accessor(uvs)
        source = {"uri": image} if isinstance(image, str) else {"bufferView": self.view(png_of(image))}
        self.json |= {"images": [source], "textures": [{"source": 0}]}
        return self.coloured({"baseColorTexture": {"index": 0, **(texture or {})}}, **material)

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        return json.dumps(self.json | {"buffers": [{"uri": uri, "byteLength": len(self.buffer)}]})

    def binary(self):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.buffer)}]}).encode()
        chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.buffer))
        body = b"".join(struct.pack("<I", len(content)) + name + content for name, content in chunks)
        return b"glTF" + struct.pack("<II", 2, len(body) + 12) + body


def vox_chunk(name, *fields):
    """A field is a number, a dictionary or bytes."""

    def packed(field):
        if isinstance(field, dict):
            texts = (text.encode() for pair in field.items() for text in pair)
            return packed(len(field)) + b"".join(packed(len(text)) + text for text in texts)
        return struct.pack("<i", field) if isinstance(field, int) else field

    body = b"".join(map(packed, fields))
    return name + struct.pack("<II", len(body), 0) + body


def vox(size, voxels, *chunks):
    shape = vox_chunk(b"SIZE", *size) + vox_chunk(b"XYZI", len(voxels), np.array(voxels, np.uint8).tobytes())
    body = shape + b"".join(chunks)
    return b"VOX " + struct.pack("<I4sII", 150, b"MAIN", 0, len(body)) + body


def vox_scene():
    """A bar along x; a copy turned upright, 5 along y; and a far copy on a hidden layer."""
    frames = [({}, 0), ({"_t": "0 5 0", "_r": str(2 | 1 << 2 | 1 << 4)}, 0), ({"_t": "90 0 0"}, 1)]
    return vox(
        (3, 1, 1),
        [(x, 0, 0, 1) for x in range(3)],
        vox_chunk(b"nTRN", 0, {}, 1, -1, -1, 1, {}),
        vox_chunk(b"nGRP", 1, {}, 3, 3, 4, 5),
        vox_chunk(b"nSHP", 2, {}, 1, 0, {}),
        *(vox_chunk(b"nTRN", 3 + index, {}, 2, -1, layer, 1, frame) for index, (frame, layer) in enumerate(frames)),
        vox_chunk(b"LAYR", 1, {"_hidden": "1"}, -1),
    )


def one_of_each():
    """The content of a small file of each kind that can be imported, by name."""
    noise = np.random.default_rng(0).integers(0, 256, (100, 120, 3))
    tags = [{"name": name, "from": index, "to": index} for index, name in enumerate(("stand", "sit"))]
    return {
        "inks.hex": "102030\n80a050\nf0e0c0\n",
        "blob.png": png_of(np.dstack([noise[:12, :16], 255 * (hill(16)[:12] > 0.4)])),
        "sheet.json": {
            "frames": [aseprite_frame(x, 8, 8) for x in (0, 8)],
            "meta": {"image": "blob.png", "frameTags": tags},
        },
        "photo.png": png_of(noise),
        "dot.png": png_of(noise[:1, :1]),
        "hill.raw": (hill(32) * 65535).astype("<u2").tobytes(),
        "tiles.tmx": tmx(tmx_layer([[1, 2, 3], [3, 0, 1]])),
        "pyramid.obj": PYRAMID,
        "square.glb": Gltf().textured(noise[:4, :4]).binary(),
        "bars.vox": vox_scene(),
        "warm.preset.json": {"format": 1, "light": {"hour": 18}},
    }
