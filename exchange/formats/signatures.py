"""Identifies a file by its first bytes, so that a valid file in an unsupported format is not reported as damaged."""

import re
from dataclasses import dataclass
from pathlib import Path

import filetype

PICTURE_SUFFIXES = (".png", ".apng", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".tga")
_HEAD = 2**16  # bytes
_AS_PICTURE, _AS_MODEL, _UNPACK = "save it as PNG or TIFF", "export it as glTF 2.0", "unpack it first"


@dataclass(frozen=True)
class FileKind:
    name: str
    advice: str = ""
    suffixes: tuple[str, ...] = ()  # under which it has a reader, whose own errors then stand
    is_partly_read: bool = False  # Pillow decodes some files of this kind, and refuses others


def _picture(name: str) -> FileKind:
    return FileKind(name, "", PICTURE_SUFFIXES)


def _partly_read(name: str) -> FileKind:
    return FileKind(name, _AS_PICTURE, PICTURE_SUFFIXES, is_partly_read=True)


_XML = rb"(\xef\xbb\xbf)?\s*(<[?!].*?)?"  # whatever may come before the root element
# Files with no header start with a sample or a colour, which may be the short signature of an MP3, JPEG or BMP.
_HEADERLESS = (".raw", ".r16", ".r32", ".hgt", ".act", ".pal")
_SHORT_SIGNATURE = rb"\xff|BM"
# The formats of games and mapping, which `filetype` lacks, and the variants that it does not tell apart.
_BY_PATTERN = {
    rb"v/1\x01": FileKind("an OpenEXR picture", _AS_PICTURE),
    rb"#\?(RADIANCE|RGBE)": FileKind("a Radiance HDR picture", _AS_PICTURE),
    rb"PF\s+\d+\s+\d+\s": FileKind("a colour PFM picture", _AS_PICTURE),
    rb"P7\s+(#|WIDTH)": FileKind("a PAM picture", _AS_PICTURE),
    rb"\xff\x0a|\0\0\0\x0cJXL ": FileKind("a JPEG XL picture", _AS_PICTURE),
    rb"\xabKTX (11|20)\xbb": FileKind("a KTX texture", _AS_PICTURE),
    rb"sB[\x10-\x13]\0M\0": FileKind("a Basis texture", _AS_PICTURE),
    rb"\x13\xab\xa1\x5c": FileKind("an ASTC texture", _AS_PICTURE),
    rb"PVR\x03": FileKind("a PowerVR texture", _AS_PICTURE),
    rb"DDS \x7c": _partly_read("a DDS texture"),
    rb"....ftyp(hei[cxms]|hev[cx])": FileKind("a HEIC picture", _AS_PICTURE),
    rb"....ftypavi[fs]": _partly_read("an AVIF picture"),
    rb"\x89PNG\r\n\x1a\n....CgBI": FileKind("a PNG in Apple's own variant", _AS_PICTURE),
    rb"\xff\xd8\xff.*?\xff[\xc1-\xc3]\0[\x0b\x11][\x09-\x10]....[\1\3]": _partly_read("a JPEG of over 8 bits"),
    rb"II\+\0|MM\0\+": _picture("a TIFF picture"),
    _XML + rb"(?i:<html)": FileKind("a web page"),
    _XML + rb"<svg[\s>]": FileKind("an SVG drawing", _AS_PICTURE),
    rb"....\xe0\xa5..[^\0]...(\x08|\x10|\x20)\0": FileKind("an Aseprite drawing", "", (".ase", ".aseprite")),
    rb"TERRAGENTERRAIN": FileKind("a Terragen terrain", _AS_PICTURE),
    rb"binterr1": FileKind("a Binary Terrain file", _AS_PICTURE),
    rb"(?i:ncols)\s+\d+\s+(?i:nrows)": FileKind("an Esri ASCII grid", _AS_PICTURE),
    rb"CDF[\1\2\5]": FileKind("a NetCDF file", _AS_PICTURE),
    rb"\x93NUMPY": FileKind("a NumPy array", _AS_PICTURE),
    rb"Kaydara FBX Binary|; FBX \d": FileKind("an FBX model", "", (".fbx",)),
    rb"BLENDER[-_\d]": FileKind("a Blender file", _AS_MODEL),
    rb"glTF\x01\0\0\0": FileKind("a glTF 1.0 model", _AS_MODEL),
    rb"glTF\x02\0\0\0": FileKind("a glTF model", "", (".glb", ".gltf")),
    rb"VOX .\0\0\0MAIN": FileKind("a MagicaVoxel model", "", (".vox",)),
    rb"ply\r?\nformat ": FileKind("a PLY model", _AS_MODEL),
    rb"solid[^\n]*\n\s*facet ": FileKind("an STL model", _AS_MODEL),
    rb"PXR-USDC|#usda ": FileKind("a USD scene", _AS_MODEL),
    _XML + rb"<COLLADA": FileKind("a COLLADA model", _AS_MODEL),
    rb"version https://git-lfs": FileKind("a Git LFS pointer", "fetch the file with `git lfs pull`"),
}
# By the extension that `filetype` gives. Its other signatures are rare here, or short enough to match by chance.
_BY_EXTENSION = {
    **{name: _picture(f"a {name.upper()} picture") for name in ("png", "gif", "bmp")},
    "apng": _picture("a PNG picture"),
    "jpg": _picture("a JPEG picture"),
    "tif": _picture("a TIFF picture"),
    "webp": _picture("a WebP picture"),
    "psd": _partly_read("a Photoshop picture"),
    "avif": _partly_read("an AVIF picture"),
    "jpx": _partly_read("a JPEG 2000 picture"),
    "heic": FileKind("a HEIC picture", _AS_PICTURE),
    "jxr": FileKind("a JPEG XR picture", _AS_PICTURE),
    "xcf": FileKind("a GIMP picture", _AS_PICTURE),
    "dcm": FileKind("a DICOM picture", _AS_PICTURE),
    "pdf": FileKind("a PDF document"),
    **{name: FileKind(f"a {name} archive", _UNPACK) for name in ("zip", "7z", "rar", "tar")},
    **{name: FileKind(f"a compressed file (.{name})", _UNPACK) for name in ("gz", "bz2", "xz", "zst")},
    **{name: FileKind(f"an audio file (.{name})") for name in ("wav", "ogg", "mp3", "flac", "m4a", "aiff", "midi")},
    **{name: FileKind(f"a video (.{name})") for name in ("mp4", "m4v", "mov", "mkv", "webm", "avi")},
}


def first_bytes(path: Path, count: int = _HEAD) -> bytes:
    """Empty if it cannot be read, which its reader reports."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(count)
    except OSError:
        return b""


def kind_of(head: bytes) -> FileKind | None:
    found = next((kind for pattern, kind in _BY_PATTERN.items() if re.match(pattern, head, re.DOTALL)), None)
    return found or (_BY_EXTENSION.get(filetype.guess_extension(head)) if head else None)


def why_unread(path: Path, what: str, content: bytes | None = None, is_refused: bool = False) -> str | None:
    """Why a file failed to be read as `what`, if its kind is the cause, and None if damage may be.

    `content` is that of a picture embedded in `path`. `is_refused` says that Pillow has no decoder for it.
    """
    head = first_bytes(path) if content is None else content[:_HEAD]
    kind = kind_of(head)
    if kind is None or (path.suffix.lower() in _HEADERLESS and re.match(_SHORT_SIGNATURE, head)):
        return None
    subject = "it is" if content is None else "it holds"
    if is_refused and kind.is_partly_read:
        return f"{subject} {kind.name}, of a kind that is not read; {kind.advice}"
    if not kind.suffixes:
        return f"{subject} {kind.name}, which is not read" + (f"; {kind.advice}" if kind.advice else "")
    # Pillow goes by content, so a picture of any name has met its own reader, unless that was not a picture's.
    has_met_reader = kind.suffixes == PICTURE_SUFFIXES if is_refused else path.suffix.lower() in kind.suffixes
    return None if has_met_reader else f"{subject} {kind.name}, which is not read as {what} under this name"
