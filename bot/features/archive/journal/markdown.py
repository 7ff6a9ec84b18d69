"""The journal as Markdown, which must read well both rendered and as plain text."""

from collections.abc import Iterator
from typing import TextIO

from bot.features.archive.journal import commonmark
from bot.features.archive.journal.book import (
    Aside,
    Book,
    Chapter,
    Heading,
    Passage,
    Role,
    Source,
    day,
)
from bot.features.archive.journal.commonmark import line
from bot.text import spoilers

# Addresses wait for the chapter's end, but no longer than this, so that memory stays flat.
_LINKS_HELD = 500


def write(book: Book, out: TextIO) -> None:
    """Write the journal as Markdown.

    Spoilers are left out: Markdown has no way to cover one that every viewer knows.
    """
    secrets = " **Holds the game's secrets.**" if book.with_secrets else ""
    out.write(f"# {line(book.title)}\n\n*{book.dates}*{secrets}\n")
    if book.players:
        out.write(f"\nAt the table: {line(', '.join(book.players))}\n")
    if book.cast:
        out.write("\n## The cast\n\n")
        out.writelines(map(_role, book.cast))
    for chapter in book.chapters:
        out.writelines(_chapter(chapter))
    out.write(f"\n---\n\n*{book.small_print} Spoilers can be opened in the HTML journal.*\n")


def _role(role: Role) -> str:
    player = f", played by {line(role.player)}" if role.player else ""
    aspects = f": {line('; '.join(role.aspects))}" if role.aspects else ""
    return f"- **{line(role.name)}**{player}{aspects}\n"


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"\n## {_heading(chapter.heading)}\n\n*{day(chapter.heading.at)}*\n"
    links: list[str] = []
    in_list = False
    for part in chapter.parts:
        if isinstance(part, Aside):
            gap = "" if in_list else "\n"
            yield f"{gap}- {line(part.line)} *({_source(part.source, part.source.author)})*\n"
        else:
            yield _passage(part)
        in_list = isinstance(part, Aside)
        links.append(f"[#{part.source.number}]: {part.source.link}\n")
        if len(links) == _LINKS_HELD:
            yield from ("\n", *links)
            links, in_list = [], False
    if links:
        yield from ("\n", *dict.fromkeys(links))


def _heading(heading: Heading) -> str:
    title = line(heading.title)
    # A heading drops the hashes that end it.
    title = title[:-1] + "\\#" if title.endswith("#") and not title.endswith("\\#") else title
    return ": ".join(filter(None, [f"Scene {heading.scene}" if heading.scene else "", title]))


def _passage(part: Passage) -> str:
    source = part.source
    about = _source(source, source.author if part.voice else "", day(source.at))
    body = commonmark.passage(part.prose, lambda _: spoilers.HIDDEN)
    return f"\n**{line(part.voice or source.author)}** *({about})*\n\n{body}\n"


def _source(source: Source, *details: str) -> str:
    return ", ".join([*map(line, filter(None, details)), *source.marks, f"[#{source.number}]"])
