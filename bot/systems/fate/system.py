"""Fate, as the rest of the bot sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine.forms import Option
from bot.engine.records import Settings
from bot.engine.stories import Story, Transaction
from bot.features.characters import reader, systems
from bot.features.characters.reader import ParsedSheet
from bot.features.characters.records import Character
from bot.features.characters.systems import (
    GameSystem,
    PostedRoll,
    SheetOptions,
    Standing,
    StatusList,
)
from bot.features.game.records import SettingsChange
from bot.rules.harm import Edition
from bot.systems.fate import injuries, points, sheet_edits, status, stress_tracks, upkeep
from bot.systems.fate.checks import posted as posted_checks
from bot.systems.fate.sheet import FateSheet


class Fate(GameSystem[FateSheet]):
    """Fate Core, Condensed and Accelerated."""

    name = "Fate"
    sheet_type = FateSheet
    first_roll = "/roll4df skill:Good diff:Fair note:Pick the lock"
    posted_roll = "[[Good vs Fair: pick the lock]]"
    advice = "Roll with /roll4df, and mark harm with /character stress."
    outline = reader.write_block(ParsedSheet())
    help_topics = ("Ladder", "Costs", "At the table", "Fighting")

    def title(self, tx: Transaction) -> str:
        return f"Fate {tx.get_single(Settings).fate}"

    def editions(self) -> Mapping[str, SettingsChange]:
        return {f"Fate {fate}": SettingsChange(system=self.name, fate=fate) for fate in Edition}

    def new_sheet(self, tx: Transaction, character_id: int, name: str) -> FateSheet:
        return FateSheet(character_id, name, tx.person, edition=tx.get_single(Settings).fate)

    def read_form(
        self, tx: Transaction, sheet: FateSheet, typed: str, *, is_new: bool
    ) -> tuple[FateSheet, ParsedSheet]:
        return sheet_edits.read_form(tx, sheet, typed, is_new=is_new)

    def read_options(
        self, tx: Transaction, sheet: FateSheet, given: SheetOptions, *, is_new: bool
    ) -> tuple[FateSheet, list[ParsedSheet]]:
        return sheet_edits.read_options(tx, sheet, given, is_new=is_new)

    def read_ratings(
        self, tx: Transaction, sheet: FateSheet, ratings: Mapping[str, int]
    ) -> tuple[FateSheet, ParsedSheet]:
        skills = dict(sorted(ratings.items(), key=lambda skill: -skill[1]))
        return stress_tracks.with_usual_tracks(replace(sheet, skills=skills)), ParsedSheet()

    def sheet_saved(
        self, tx: Transaction, before: Character | None, after: FateSheet | None
    ) -> str:
        was = before if isinstance(before, FateSheet) else None
        if was and not after:
            for wording in was.consequences.values():
                injuries.follow_invokes(tx, was, wording, None)
        remark = sheet_edits.stunts_remark(was, after) if after else ""
        return "\n".join(filter(None, [points.follow_sheet(tx, was, after), remark]))

    def holdings(self, tx: Transaction, sheet: FateSheet) -> str:
        return status.points_of(tx, sheet)

    def standing(self, tx: Transaction, sheet: FateSheet) -> Standing:
        return status.standing(tx, sheet)

    def status_lists(self, tx: Transaction) -> Sequence[StatusList]:
        return status.lists(tx, is_played=systems.of_game(tx) is self)

    def read_posted_roll(
        self, tx: Transaction, posted: PostedRoll
    ) -> Callable[[Transaction], Story] | None:
        return partial(posted_checks.roll, posted) if posted_checks.is_check(tx, posted) else None

    def conflict_starts(self, tx: Transaction) -> Iterable[str]:
        upkeep.allow_conceding(tx)
        return ()

    def conflict_ends(self, tx: Transaction, *, was_contest: bool) -> Iterable[str]:
        return upkeep.after_conflict(tx, was_contest=was_contest)

    def scene_starts(self, tx: Transaction) -> Iterable[str]:
        return upkeep.before_scene(tx)

    def scene_ends(self, tx: Transaction) -> Iterable[str]:
        return upkeep.after_scene(tx)

    def leftovers(self, tx: Transaction, ending: Story) -> Mapping[Option, Callable[[], object]]:
        return upkeep.leftovers(tx, ending)
