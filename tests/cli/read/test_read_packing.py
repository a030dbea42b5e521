"""Compressed files that are valid but unusual."""

import gzip
import struct
import zlib

import pytest

BUFFER = 128 << 10  # what the gzip reader takes at a time
# An extra field, as bgzip writes, then a name and a comment.
HEADER = b"\x1f\x8b\x08\x1c\0\0\0\0\0\x03" + b"\x06\0BC\x02\0\0\0" + b"b.txt\0" + b"note\0"


@pytest.mark.parametrize("first_read", [0, 512])
def test_a_gzip_members_header_may_lie_across_two_buffers(read, first_read):
    second = HEADER + zlib.compress(b"owls")[2:-4] + struct.pack("<II", zlib.crc32(b"owls"), 4)
    first = gzip.compress(b"moss ")
    for within in range(len(HEADER) + 2):
        padded = first.ljust(first_read + BUFFER - within, b"\0")
        assert read("a.txt.gz", padded + second)[0]["text"] == "moss owls", within


def zstd_frame(data, window_log):
    """One block, stored as it is."""
    return (b"\x28\xb5\x2f\xfd\x00" + bytes([window_log - 10 << 3])
            + (len(data) << 3 | 1).to_bytes(3, "little") + data)


@pytest.mark.parametrize("window_log", [27, 28, 31])
def test_zstd_with_a_long_window(read, window_log):
    packed = zstd_frame(b"moss ", window_log) + zstd_frame(b"owls", window_log)
    assert read("a.txt.zst", packed)[0]["text"] == "moss owls"
