"""Fit an export under an upload limit, and put it together again."""

import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from bot import limits
from bot.errors import Refusal

_LABEL = re.compile(rb"fatebot part ([0-9]{1,4}) of ([0-9]{1,4}) ([0-9a-f]{16})")


def pack(path: Path, limit: int) -> list[Path]:
    """The file itself if it fits, or else as few zip files as will."""
    if path.stat().st_size <= limit:
        return [path]
    count = 1
    while True:
        parts = _split(path, count)
        largest = max(part.stat().st_size for part in parts)
        if largest <= limit:
            return parts
        for part in parts:
            part.unlink()
        count = max(count + 1, -(-count * largest // limit))


def _split(path: Path, count: int) -> list[Path]:
    share = -(-path.stat().st_size // count)
    parts = []
    with path.open("rb") as source:
        digest = hashlib.file_digest(source, "sha256").hexdigest()[:16]
        source.seek(0)
        header = source.readline() if path.suffix == ".csv" else b""
        for number in range(1, count + 1):
            stem = path.stem if count == 1 else f"{path.stem}-part{number}of{count}"
            data = header + source.read(share)
            # A part of a journal or a sheet is read alone, so it ends with a whole line.
            data += b"" if path.suffix == ".json" else source.readline()
            parts.append(path.with_name(f"{stem}.zip"))
            with zipfile.ZipFile(parts[-1], "w", zipfile.ZIP_DEFLATED) as archive:
                archive.comment = f"fatebot part {number} of {count} {digest}".encode()
                archive.writestr(stem + path.suffix, data)
    return parts


def unpack(files: Sequence[bytes]) -> bytes:
    """One plain file, one zip, or every part of a split export in any order."""
    if len(files) == 1 and not files[0].startswith(b"PK"):
        return files[0]
    try:
        archives = _in_order([zipfile.ZipFile(io.BytesIO(data)) for data in files])
        members = [_only_member(archive) for archive in archives]
        if sum(member.file_size for member in members) > limits.IMPORT_BYTES:
            raise Refusal(f"That unpacks to over {limits.IMPORT_BYTES // 2**20} MiB, the limit.")
        pairs = zip(archives, members, strict=True)
        # The size is given so that a member which lies about it can't fill the memory.
        return b"".join(archive.open(member).read(member.file_size) for archive, member in pairs)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal("That zip file is cut short, damaged or locked. Download it again.") from None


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
