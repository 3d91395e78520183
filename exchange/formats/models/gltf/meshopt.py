"""EXT_meshopt_compression, written from its specification since the library for it needs Python 3.12.

Where a record starts depends on all those before it, so that much is a loop. The rest is done on arrays.
"""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from tonewright.world.arrays import Array, Bytes, Ints
from tonewright.world.assets.indexing import batches
from tonewright.world.assets.transforms import unit_length

_GROUP = 16  # deltas
_TAIL, _TABLE = 32, 16  # bytes that end a stream of attributes, and of triangles
_DENSEST = 64  # bytes that one byte can stand for
_FIELDS = {  # by a group's mode, the deltas that each byte holds
    mode: (np.arange(256)[:, None] >> np.arange(8 - bits, -1, -bits) & 2**bits - 1).astype(np.uint8)
    for mode, bits in ((1, 2), (2, 4), (3, 8))
}
_HEADERS = [tuple(byte >> shift & 3 for shift in (0, 2, 4, 6)) for byte in range(256)]
_WRAP = 2**32


def _require(is_sound: object, fault: str) -> None:
    if not is_sound:
        raise ValueError(f"its meshopt data {fault}")


def _unzigzag(values: Array) -> Array:
    return np.asarray(values >> 1 ^ -(values & 1))


def _group_sizes(data: Bytes, mode: int) -> bytes:
    """The size that a group would have at each place. A delta with every bit set is followed by its true value."""
    escapes = (_FIELDS[mode] == _FIELDS[mode].max()).sum(1).astype(np.uint8)[data]
    width = _GROUP // _FIELDS[mode].shape[1]
    return bytes((np.convolve(escapes, np.ones(width, np.uint8), "valid") + width).tobytes())


def _group_deltas(data: Bytes, starts: Ints, mode: int) -> Bytes:
    width = _GROUP // _FIELDS[mode].shape[1]
    deltas: Bytes = _FIELDS[mode][data[starts[:, None] + np.arange(width)]].reshape(-1, _GROUP)
    if width < _GROUP:
        is_escaped = deltas == _FIELDS[mode].max()
        deltas[is_escaped] = data[(starts[:, None] + width - 1 + is_escaped.cumsum(1))[is_escaped]]
    return deltas


def _attributes(stream: bytes, count: int, stride: int) -> Bytes:
    _require(stride % 4 == 0 and stride <= 256, f"has a stride of {stride}")
    data, total, most = np.frombuffer(stream, np.uint8), -(-count // _GROUP), min(8192 // stride, 256) // _GROUP
    tail = max(stride, _TAIL)
    _require(len(stream) > tail, "ends too early")
    twos, fours = _group_sizes(data, 1), _group_sizes(data, 2)
    starts, modes = np.zeros((stride, total), int), np.zeros((stride, total), np.uint8)
    at = 1
    for first in range(0, total, most):
        groups = min(most, total - first)
        for byte in range(stride):
            header, places = stream[at : (at := at + (groups + 3) // 4)], []
            own = [mode for each in header for mode in _HEADERS[each]][:groups]
            for mode in own:
                places.append(at)
                if mode:
                    at += twos[at] if mode == 1 else fours[at] if mode == 2 else _GROUP
            _require(at <= len(stream) - tail, "ends too early")
            starts[byte, first : first + groups], modes[byte, first : first + groups] = places, own
    _require(at == len(stream) - tail, "is longer than it should be")
    deltas = np.zeros((stride * total, _GROUP), np.uint8)
    for mode in _FIELDS:
        chosen = np.flatnonzero(modes == mode)
        for rows in batches(len(chosen)):
            deltas[chosen[rows]] = _group_deltas(data, starts.flat[chosen[rows]], mode)
    steps = _unzigzag(deltas.reshape(stride, -1)[:, :count])
    return np.ascontiguousarray(steps.cumsum(1, dtype=np.uint8).T + data[-stride:])


def _step(data: Iterator[int]) -> int:
    """A signed number, in seven bits to a byte."""
    value = 0
    for shift in range(0, 35, 7):
        value |= ((byte := next(data)) & 127) << shift
        if byte < 128:
            break
    return value >> 1 ^ -(value & 1)


def _triangles(stream: bytes, count: int) -> Ints:
    _require(count % 3 == 0, "does not hold whole triangles")
    _require(len(stream) >= 1 + count // 3 + _TABLE, "ends too early")
    codes, data, table = stream[1 : 1 + count // 3], iter(stream[1 + count // 3 : -_TABLE]), stream[-_TABLE:]
    edges, seen = deque[tuple[int, int]](maxlen=16), deque[int](maxlen=16)  # the latest first
    corners: list[int] = []
    fresh = last = 0
    for code in codes:
        edge, third = code >> 4, code & 15
        if edge < 15:
            a, b = edges[edge]
            if third == 0:
                seen.appendleft(c := fresh)
                fresh += 1
            elif third < 13:
                c = seen[third]
            else:
                last = (last + (_step(data) if third == 15 else 2 * third - 27)) % _WRAP
                seen.appendleft(c := last)
        else:
            others = table[third] if third < 14 else next(data)
            fresh = 0 if third >= 14 and not others else fresh
            own, new = [], []
            for source in (15 * (third == 15), others >> 4, others & 15):
                if source == 0:
                    new.append(fresh)
                    fresh += 1
                elif source == 15:
                    new.append(last := (last + _step(data)) % _WRAP)
                own.append(new[-1] if source in (0, 15) else seen[source - 1])
            a, b, c = own
            seen.extendleft(new)
            edges.appendleft((b, a))
        edges.extendleft(((c, b), (a, c)))
        corners += a, b, c
    _require(next(data, None) is None, "is longer than it should be")
    return np.array(corners)


def _indices(stream: bytes, count: int) -> Ints:
    data = np.frombuffer(stream[1:-4], np.uint8)
    ends = np.flatnonzero(data < 128) + 1
    _require(len(ends) == count and ends[-1] == len(data), "is not as long as it should be")
    starts = np.r_[0, ends[:-1]]
    shifts = 7 * (np.arange(len(data)) - starts.repeat(ends - starts))
    values = np.add.reduceat((data & 127).astype(np.int64) << shifts.clip(0, 28), starts)
    steps, is_second = _unzigzag(values >> 1), values & 1  # each is a step from one of two earlier indices
    return np.where(is_second, np.cumsum(steps * is_second), np.cumsum(steps * (1 - is_second)))


def _octahedral(rows: Bytes) -> Array:
    _require(rows.shape[1] in (4, 8), "has the wrong stride for its filter")
    values = rows.view(f"<i{rows.shape[1] // 4}")
    flat = values[:, :2] / np.maximum(values[:, 2:3], 1)
    up = 1 - np.abs(flat).sum(1, keepdims=True)
    vectors = unit_length(np.hstack([flat - np.copysign(np.minimum(up, 0), flat), up]))
    values[:, :3] = np.rint(vectors * np.iinfo(values.dtype).max)
    return values


def _quaternion(rows: Bytes) -> Array:
    _require(rows.shape[1] == 8, "has the wrong stride for its filter")
    values = rows.view("<i2")
    least = (values[:, :3] / (values[:, 3:] | 3) * np.sqrt(0.5)).clip(-1, 1)
    whole = np.c_[np.sqrt(np.maximum(1 - (least**2).sum(1), 0)), least]
    return np.take_along_axis(np.rint(whole * 32767).astype("<i2"), (np.arange(4) - values[:, 3:]) & 3, 1)


def _exponential(rows: Bytes) -> Array:
    values = rows.view("<i4")
    return np.asarray(np.ldexp((values << 8 >> 8).astype("<f4"), values >> 24))


_FILTERS: dict[str, Callable[[Bytes], Array]] = {
    "NONE": np.asarray,
    "OCTAHEDRAL": _octahedral,
    "QUATERNION": _quaternion,
    "EXPONENTIAL": _exponential,
}
_FIRST_BYTES = {"ATTRIBUTES": b"\xa0", "TRIANGLES": b"\xe1", "INDICES": b"\xd1"}


def decode_meshopt(stream: bytes, count: int, stride: int, mode: str, filter: str = "NONE") -> bytes:
    """Raises `ValueError` for damaged data, before taking more memory than a stream of its length could need."""
    _require(mode in _FIRST_BYTES and filter in _FILTERS, f"has an unknown mode or filter: {mode}, {filter}")
    _require(stream[:1] == _FIRST_BYTES[mode], "is of an unknown version")
    _require(count > 0 and stride > 0, "is empty")
    _require(count * stride <= _DENSEST * len(stream), "ends too early")
    try:
        if mode == "ATTRIBUTES":
            return bytes(_FILTERS[filter](_attributes(stream, count, stride)).tobytes())
        _require(stride in (2, 4), f"has a stride of {stride}")
        return (_triangles if mode == "TRIANGLES" else _indices)(stream, count).astype(f"<u{stride}").tobytes()
    except (IndexError, StopIteration):
        raise ValueError("its meshopt data refers to something that is not there") from None
