"""Fit an export under an upload limit, and put it together again, a little at a time."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from bot import limits
from bot.errors import Refusal
from bot.text import encodings

_LABEL = re.compile(rb"fatebot part ([0-9]{1,4}) of ([0-9]{1,4}) ([0-9a-f]{16})")
_CHUNK = 2**18
# A zip's own records, with the file's name twice and the label.
_OVERHEAD = 512


def pack(path: Path, limit: int) -> list[Path]:
    """Return the file itself if it fits, or else as few zip files as will."""
    if path.stat().st_size <= limit:
        return [path]
    with path.open("rb") as source:
        digest = hashlib.file_digest(source, "sha256").hexdigest()[:16]
        source.seek(0)
        header = _header(source, path.suffix)
        sizes = list(_shares(source, header, limit, whole_lines=path.suffix != ".json"))
        source.seek(len(header))
        parts = []
        for number, size in enumerate(sizes, start=1):
            stem = path.stem if len(sizes) == 1 else f"{path.stem}-part{number}of{len(sizes)}"
            parts.append(path.with_name(f"{stem}.zip"))
            with zipfile.ZipFile(parts[-1], "w", zipfile.ZIP_DEFLATED) as archive:
                archive.comment = f"fatebot part {number} of {len(sizes)} {digest}".encode()
                with archive.open(stem + path.suffix, "w", force_zip64=size > 2**30) as member:
                    member.write(header)
                    for done in range(0, size, _CHUNK):
                        member.write(source.read(min(_CHUNK, size - done)))
    return parts


def _header(source: BinaryIO, suffix: str) -> bytes:
    """Return what each part repeats, so that it can be read alone."""
    header = source.readline() if suffix in (".csv", ".html") else b""
    while suffix == ".html" and b"<body" not in header and (line := source.readline()):
        header += line
    return header


def _shares(source: BinaryIO, header: bytes, limit: int, whole_lines: bool) -> Iterator[int]:
    """Yield how many bytes each part takes. Flushing only adds, so the zips come out smaller."""
    room, size, packed = limit * 99 // 100 - _OVERHEAD, 0, 0
    packer = zlib.compressobj()

    def packed_size(data: bytes) -> int:
        return len(packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH))

    while piece := source.read(min(_CHUNK, limit // 16)):
        piece += source.readline() if whole_lines else b""
        packed += packed_size(piece if size else header + piece)
        if size and packed > room:
            yield size
            packer, size = zlib.compressobj(), 0
            packed = packed_size(header + piece)
        size += len(piece)
    yield size


def is_zip(path: Path) -> bool:
    """Return whether a file begins as a zip does."""
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def unpack(files: Sequence[Path], most_bytes: int) -> Iterator[bytes]:
    """Yield the bytes of one plain file, one zip, or the parts of a split export in any order."""
    if len(files) == 1 and not is_zip(files[0]):
        with files[0].open("rb") as file:
            yield from iter(partial(file.read, _CHUNK), b"")
        return
    try:
        with ExitStack() as stack:
            archives = _in_order([stack.enter_context(zipfile.ZipFile(each)) for each in files])
            members = [_only_member(archive) for archive in archives]
            # zipfile reads no more than this of a member, even if it lies about its size.
            if sum(member.file_size for member in members) > most_bytes:
                raise Refusal(f"That unpacks to over {most_bytes // 2**20:,} MiB, the limit.")
            for archive, member in zip(archives, members, strict=True):
                with archive.open(member) as opened:
                    yield from iter(partial(opened.read, _CHUNK), b"")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal("That zip file is cut short, damaged or locked. Download it again.") from None


def encoding_of(files: Sequence[Path], most_bytes: int) -> str:
    """Return the encoding of an export, judging a zipped one by as much as an upload can hold."""
    start = islice(unpack(files, most_bytes), limits.UPLOAD_BYTES // _CHUNK)
    return encodings.detect(b"".join(start))[0]


def _in_order(archives: list[zipfile.ZipFile]) -> list[zipfile.ZipFile]:
    labels = [found for each in archives if (found := _LABEL.fullmatch(each.comment))]
    if not labels and len(archives) == 1:
        return archives
    if len(labels) != len(archives) or len({(label[2], label[3]) for label in labels}) != 1:
        raise Refusal("Those files are not parts of one export. Attach its parts and no others.")
    by_number = {int(label[1]): each for label, each in zip(labels, archives, strict=True)}
    numbers = range(1, int(labels[0][2]) + 1)
    if missing := [number for number in numbers if number not in by_number]:
        raise Refusal(
            f"That export has {len(numbers)} parts, and part {missing[0]} is missing. "
            "Attach them all at once, as file, part2, part3 and so on."
        )
    return [by_number[number] for number in numbers]


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(".json") and not member.filename.startswith("__MACOSX")
    ]
    if len(members) != 1 or members[0].compress_type > zipfile.ZIP_DEFLATED:
        raise Refusal("That should be an ordinary zip that holds one JSON export and no other.")
    return members[0]
