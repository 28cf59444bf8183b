"""Writes a PNG that has nothing but opacity, to serve as a mask."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED = 3  # the colour type


def mask(pixels: NDArray[np.uint8], opacities: bytes) -> bytes:
    """Each pixel is a place in `opacities`, of which there are at most four."""
    height, width = pixels.shape
    depth = 1 if len(opacities) <= 2 else 2
    bits = np.stack([pixels >> shift & 1 for shift in reversed(range(depth))], axis=2)
    rows = np.packbits(bits.reshape(height, width * depth), axis=1)
    unfiltered = np.pad(rows, ((0, 0), (1, 0)))  # each row begins with its filter's number
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, depth, _INDEXED, 0, 0, 0),
        b"PLTE": bytes(3 * len(opacities)),
        b"tRNS": opacities,
        b"IDAT": zlib.compress(unfiltered.tobytes()),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(name, data) for name, data in chunks.items())


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
