"""Zipping an export, and reading one back a little at a time."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

from bot import limits
from bot.errors import Refusal
from bot.text import encodings

# Releases before 0.4 split a large export into zips with this comment.
_LABEL = re.compile(rb"fatebot part ([0-9]{1,4}) of ([0-9]{1,4}) ([0-9a-f]{16})")
_CHUNK = 2**18


def pack(path: Path) -> Path:
    """Zip a file, and return the zip."""
    with zipfile.ZipFile(path.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, path.name)
    return path.with_suffix(".zip")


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
            archives = _in_order([stack.enter_context(zipfile.ZipFile(file)) for file in files])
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
    # What begins as ASCII may have other letters further on.
    return encodings.detect(b"".join(start)).replace("ascii", "utf-8")


def _in_order(archives: list[zipfile.ZipFile]) -> list[zipfile.ZipFile]:
    labels = [found for archive in archives if (found := _LABEL.fullmatch(archive.comment))]
    if not labels and len(archives) == 1:
        return archives
    if len(labels) != len(archives) or len({(label[2], label[3]) for label in labels}) != 1:
        raise Refusal("Those files are not parts of one export. Give its parts and no others.")
    by_number = {int(label[1]): each for label, each in zip(labels, archives, strict=True)}
    numbers = range(1, int(labels[0][2]) + 1)
    if missing := [number for number in numbers if number not in by_number]:
        raise Refusal(
            f"That export has {len(numbers)} parts, and part {missing[0]} is missing. "
            "Whoever hosts the bot can load them all together, with fatebot import."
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
