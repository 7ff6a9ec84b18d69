"""Settings, from the environment or from .env in the working directory. Read when called."""

import io
import logging
import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot import limits, text
from bot.errors import HostError, Refusal
from bot.store import files
from bot.text import encodings
from bot.worker import process

ENV_FILE = Path(".env")
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_OWN_DISK = ("/", "/app", "/tmp")
_QUOTES = "\"'“”‘’"


@dataclass(frozen=True)
class Settings:
    """.env.example describes each one."""

    token: str = field(repr=False)
    database: Path
    guild: int | None
    log_level: int
    backup_dir: Path
    backup_keep: int
    disk_is_wiped: bool
    contact: str = ""


def load() -> Settings:
    """Read the settings from the environment and from .env."""
    # A blank value counts as unset, so that an empty variable doesn't hide the file's.
    values = {
        key: tidy
        for source in (_file_values(), os.environ)
        for key, value in source.items()
        if (tidy := _tidy(value or ""))
    }
    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in _LEVELS:
        raise HostError(f"LOG_LEVEL should be one of {', '.join(_LEVELS)}.")
    database = Path(values.get("DATABASE_PATH", "fatebot.db")).expanduser()
    keep = _number(values, "BACKUP_KEEP")
    contact = text.one_line(values.get("CONTACT", ""))
    if len(contact) > limits.TEXT:
        raise HostError(f"CONTACT should be at most {limits.TEXT} characters long.")
    return Settings(
        token=tidy_token(values.get("DISCORD_TOKEN", "")),
        database=database,
        guild=_number(values, "DISCORD_GUILD_ID"),
        log_level=logging.getLevelNamesMapping()[level],
        backup_dir=Path(values.get("BACKUP_DIR", database.parent / "backups")).expanduser(),
        backup_keep=7 if keep is None else keep,
        disk_is_wiped="DYNO" in values and not _is_on_a_volume(database),
        contact=contact,
    )


def tidy_token(typed: str) -> str:
    """Strip the quotes, spaces and "Bot " that get pasted along with a token."""
    return _tidy(re.sub(r"(?i)^bot\s+", "", _tidy(typed)))


def save_token(token: str) -> None:
    """Keep the file's other lines, and make it readable by its owner alone."""
    lines = _file_text().splitlines()
    kept = [line for line in lines if not re.match(r"\s*(export\s+)?DISCORD_TOKEN\s*=", line)]
    with (
        files.explained("Can't save .env", "set DISCORD_TOKEN in the environment instead"),
        files.replacing(ENV_FILE) as draft,
    ):
        draft.write_text("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), encoding="utf-8")


def _is_on_a_volume(database: Path) -> bool:
    """Return whether a disk is mounted for the file. Dokku sets DYNO too, but unlike Heroku can."""
    return any(
        os.path.ismount(folder)
        for folder in database.resolve().parents
        if str(folder) not in _OWN_DISK
    )


def _tidy(value: str) -> str:
    return value.strip().strip(_QUOTES).strip().strip("\u200b\ufeff")


def _file_text() -> str:
    if not ENV_FILE.is_file():
        return ""
    try:
        with files.explained("Can't read .env", "check its permissions"):
            data = ENV_FILE.read_bytes()
        source, guess = process.run_now("Reading it", encodings.decode, data)
    except Refusal as refusal:
        raise HostError(f"Can't read .env. {refusal}") from None
    if guess:
        print(f".env: {guess}", file=sys.stderr)
    return source


def _file_values() -> dict[str, str | None]:
    # In double quotes, dotenv would read the \n of C:\new as a line break.
    source = re.sub(r'=[ \t]*"([^"\'\r\n]*)"', r"='\1'", _file_text())
    return dotenv_values(stream=io.StringIO(source, newline=None), interpolate=False)


def _number(values: dict[str, str], key: str) -> int | None:
    if key in values and not re.fullmatch("[0-9]{1,20}", values[key]):
        raise HostError(f"{key} should be a whole number, in digits only.")
    return int(values[key]) if key in values else None
