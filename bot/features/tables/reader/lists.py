"""Tables from lists, such as `01-05 Rain` or `- Rain`."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.features.tables.reader import crosswise, faces, headers, plain, runs, weights
from bot.features.tables.reader.cells import Grid, Record
from bot.features.tables.reader.drafts import Block, Draft, in_order, mostly
from bot.features.tables.reader.fitting import fits
from bot.features.tables.reader.plain import Text
from bot.features.tables.reader.runs import Item, Run, is_item, unbulleted

_COLUMN_FACES = re.compile(r"(?<![^ ])1 ++2 ++3 ++4(?![^ ])")


def read(texts: list[Text], among_tables: bool) -> list[Block]:
    """The lists in a stretch of lines, or none if they have no numbers or bullets to speak of."""
    least = 1 if len(texts) <= 2 and not among_tables else 2
    found = [run for run in runs.find(texts) if len(run.items) >= least]
    blocks = [block for run in found if (block := _block(run))]
    if among_tables:
        return [block for block in blocks if fits(block.first)]
    if len(blocks) == 1 and blocks[0].first.doubt and not any(text.indent for text in texts):
        every = in_order(((t.number, unbulleted(t)) for t in texts), "Every line is a row")
        blocks[0].drafts.append(every)
    return blocks


def _block(run: Run) -> Block | None:
    items = run.items
    block = _with_faces(items) if items[0].faces else _with_bullets(items)
    if not block:
        return None
    first = block.first
    title = run.above[-1].words if run.above else ""
    if _COLUMN_FACES.search(title):
        rows = [
            Record(t.number, t.words.split()) for t in (run.above[-1], *(i.text for i in items))
        ]
        rows[0].cells[:0] = [""] * (rows[0].cells[0] == "1")
        if len({len(row.cells) for row in rows}) == 1 and (grid := crosswise.read(Grid(rows))):
            return grid
        first.doubt = "One die picks a whole row"
    block.title = title if plain.is_caption(title) or len(run.above) == 1 else ""
    strays = [text for item in items for text in item.after]
    if strays:
        lines = [
            a._replace(text=b.line(False).text) for a, b in zip(first.lines, items, strict=True)
        ]
        doubt = f"Row {strays[0].number}, and any like it, left out"
        if not first.numbered or items[0].faces:
            block.drafts.append(replace(first, lines=lines, doubt=doubt, skipped=[]))
        first.doubt = f"Row {strays[0].number}, and any like it, joined to the row above"
    for draft in block.drafts:
        draft.skipped += [text.words for text in run.above + run.below]
        draft.hint = headers.mentioned(title) or headers.told([t.words for t in run.above])
        if draft.numbered or (not draft.doubt and headers.in_title(title)):
            draft.dice = headers.in_title(title) or _column_header(title)
    around = len(run.above) + len(run.below)
    much = around > 3 or around >= max(len(items), 2) or (run.below and not first.numbered)
    if much and not first.dice and not first.doubt:
        first.doubt = "Only the list, without the text round it"
    return block


def _column_header(title: str) -> str:
    """The dice in a header that only spaces divide, as in `d20 result`."""
    start = title.split(None, 1)[0] if title else ""
    return headers.in_header(start) if headers.only_dice(start) and len(title) < 40 else ""


def _with_faces(items: list[Item]) -> Block | None:
    """Numbers that are faces, as opposed to entries like `3 wolves`."""
    if not mostly(item.words or item.under for item in items):
        return None
    draft = Draft([item.line() for item in items])
    # Markdown lets a list number every line 1.
    marked = mostly(item.marked for item in items)
    if (
        marked
        and items[1:]
        and len({item.faces for item in items}) == 1
        and items[0].faces in ("0", "1")
    ):
        draft.numbered = False
    if marked:
        return Block([draft])
    ends = faces.all_ends([item.faces for item in items])
    steps = [b[0] - a[1] for a, b in pairwise(ends)]
    strays = sum(len(item.after) for item in items)
    if len(items) > 1 and not mostly(step > 0 for step in steps) and not fits(draft):
        return None
    if len(items) == 1 and not fits(draft):
        return None
    counting = 2 * steps.count(1) >= len(steps) or mostly(faces.is_range(i.faces) for i in items)
    whole = in_order(((i.text.number, i.text.words) for i in items), "The numbers are amounts")
    if not strays and weights.out_of_order(draft.lines) and fits(draft):
        block = Block([draft])
        weights.offer(block)
        draft.doubt = "The numbers are rolls"
        return Block([*block.drafts, whole])
    if counting and ends and (strays < len(items) or fits(draft)) and ends[0][0] <= 3:
        return Block([draft])
    if strays and not fits(draft):
        return None
    return Block([draft], fallback=whole)


def _with_bullets(items: list[Item]) -> Block:
    draft = Draft([item.line() for item in items], numbered=False)
    inner = [
        found for item in items if (found := runs.numbered(item.text, item.words)) and found.words
    ]
    if len(inner) == len(items):
        lines = [
            replace(a, under=b.under, after=b.after).line()
            for a, b in zip(inner, items, strict=True)
        ]
        ranged = Draft(lines)
        if mostly(item.marked for item in inner):
            return Block([ranged])
        if any(faces.is_range(item.faces) for item in inner) and fits(ranged):
            ranged.doubt, draft.doubt = "The numbers are rolls", "The numbers are amounts"
            return Block([ranged, draft])
    block = Block([draft])
    if any(is_item(text) for item in items for text in item.under):
        draft.doubt = "Each outer item is a row, with what is under it"
        leaves = [text for item in items for text in item.under or [item.text]]
        block.fallback = in_order(
            ((t.number, unbulleted(t)) for t in leaves), "Each inner item is a row"
        )
        block.drafts.append(block.fallback)
        block.pieces = [
            Block([in_order((text.number, unbulleted(text)) for text in item.under)], item.words)
            for item in items
            if item.under
        ]
    elif (
        len(groups := plain.groups([item.text for item in items])) > 1 and min(map(len, groups)) > 1
    ):
        draft.doubt = "The groups are one list"
        block.pieces = [
            Block([in_order((t.number, unbulleted(t)) for t in group)]) for group in groups
        ]
    elif len({item.text.words[0] for item in items}) > 1:
        draft.doubt = "Every line is a row, whatever its bullet"
    return block
