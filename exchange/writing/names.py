"""File names that every system can store. Windows is the strictest."""

import re

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]\Z')
_DEVICE = re.compile(r"\A(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|\Z))", re.IGNORECASE)


def portable_name(name: str) -> str:
    """Most names stay as they are. To Windows, `aux.png` is a device, so it becomes `aux_.png`."""
    return _DEVICE.sub(r"\1_", _FORBIDDEN.sub("_", name))


def portable_path(path: str) -> str:
    """For a relative path with forward slashes."""
    return "/".join(part if part in (".", "..") else portable_name(part) for part in path.split("/"))
