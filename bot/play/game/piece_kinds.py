"""How a game's settings and GMs are voided and shown."""

from collections.abc import Iterator

from msgspec.structs import asdict

from bot.play.engine.piece_kinds import (
    Mentions,
    MergeRules,
    PieceKind,
    always_valid,
    say_nothing,
    show_whole,
)
from bot.play.game import settings
from bot.store.facts.game import GmsKept, SettingsChange
from bot.store.pieces.game import Away, Gms, Settings
from bot.store.values import Person


def _describe_settings(
    was: Settings | None, now: Settings | None, mentions: Mentions
) -> Iterator[str]:
    if was and now:
        back = {key: value for key, value in asdict(now).items() if value != getattr(was, key)}
        yield from settings.describe_settings(SettingsChange(**back))


def _describe_gms(was: Gms | None, now: Gms | None, mentions: Mentions) -> Iterator[str]:
    if was and now:
        for gm in (*was.named, *now.named):
            if (gm in was.named) != (gm in now.named):
                mentions.people += [] if gm.role else [Person(gm.id, gm.name)]
                state = "a GM again" if gm in now.named else "no longer named as a GM"
                yield f"{settings.marked_gm_name(gm)} is {state}"


SETTINGS = PieceKind(
    type=Settings,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=_describe_settings,
    for_players=show_whole,
)
GMS = PieceKind(
    type=Gms,
    # An imported file's GMs never ran this channel, so voiding its entries must not name any.
    merge=MergeRules(is_overridden_by=lambda entry: isinstance(entry.fact, GmsKept)),
    is_valid=always_valid,
    describe_void=_describe_gms,
    for_players=show_whole,
)
AWAY = PieceKind(
    type=Away,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=say_nothing,
    for_players=show_whole,
)
ALL = (SETTINGS, GMS, AWAY)
