"""Turning a file's bytes into text.

Call these in a child process: chardet keeps 35 MiB of language models in whatever process uses it.
"""

from bot.errors import Refusal

# Nothing in a file proves that it is in one of these.
_GUESSED = {
    "cp1252": "isn't in Unicode, so I read it as Windows-1252 (Western European)",
    "utf-16-le": "doesn't say which byte order it has, so I read it as UTF-16 LE",
    "utf-16-be": "doesn't say which byte order it has, so I read it as UTF-16 BE",
}
# Given every encoding that it knows, chardet misreads short lists.
_SUPPORTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", *_GUESSED)
_WAY_OUT = "save it as plain text in UTF-8 and try again"


def detect(data: bytes) -> tuple[str, str]:
    """Return the encoding to read a file in, and its media type, such as `application/zip`."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_SUPPORTED, compat_names=False
    )
    # A list that begins with BMW looks like a bitmap, so only decoding can rule out UTF-8.
    encoding = found["encoding"] if found["encoding"] not in (None, "ascii") else None
    return encoding or "utf-8", found["mime_type"] or ""


def describe_guess(encoding: str) -> str:
    """Return what to tell someone whose file was read in this encoding, if it was a guess."""
    guess = _GUESSED.get(encoding)
    return f"That file {guess}. If its letters look wrong, {_WAY_OUT}." if guess else ""


def decode(data: bytes) -> tuple[str, str]:
    """Return a file's text, and what to say if its encoding was a guess. Refuse what isn't text."""
    encoding, media_type = detect(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise _not_text(media_type) from None
    if "\0" in text:
        raise _not_text(media_type)
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a"), describe_guess(encoding)


def _not_text(media_type: str) -> Refusal:
    what = "cut short, or in an encoding I can't read"
    if media_type.startswith("image/"):
        what = "a picture"
    elif not media_type.startswith("text/"):
        what = f"binary ({media_type}), like a spreadsheet or a zip file"
    return Refusal(f"That file is {what}, so {_WAY_OUT}.")
