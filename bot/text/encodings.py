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


def detect(data: bytes) -> str:
    """Return the encoding to read a file in. Refuse what isn't text."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_SUPPORTED, compat_names=False
    )
    if not found["encoding"]:
        kind = found["mime_type"] or ""
        what = "a picture" if kind.startswith("image/") else "binary, and not text"
        raise Refusal(f"That file is {what}, so {_WAY_OUT}.")
    return found["encoding"]


def describe_guess(encoding: str) -> str:
    """Return what to tell someone whose file was read in this encoding, if it was a guess."""
    guess = _GUESSED.get(encoding)
    return f"That file {guess}. If its letters look wrong, {_WAY_OUT}." if guess else ""


def decode(data: bytes) -> tuple[str, str]:
    """Return a file's text, and what to say if its encoding was a guess."""
    encoding = detect(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        cause = "cut short, or in an encoding I can't read"
        raise Refusal(f"That file is {cause}, so {_WAY_OUT}.") from None
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a"), describe_guess(encoding)
