"""A game's GMs and settings, and splitting a thread off as a game of its own."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from msgspec.structs import asdict, replace

from bot import limits, text
from bot.engine.context import VIEW_CHANNEL
from bot.engine.piece_kinds import Mentions, PieceKind, VoidRules
from bot.engine.records import Gm, Gms, Settings
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.game import kept_channels, permissions, records
from bot.features.game.records import GmsKept, SettingsChange
from bot.store import links, log
from bot.store.entry import Category
from bot.store.values import Person

DEFAULT_GMS = "anyone with Manage Channels, or a role called GM, Game Master or Storyteller"
NEEDS_MESSAGE_CONTENT = (
    "Discord shows me only the posts that @mention me, until my host turns on Message Content."
)


def add_gm(tx: Transaction, gm: Gm) -> Story:
    """Name a GM."""
    before = _gms_to_change(tx)
    if any(each.id == gm.id for each in before.named):
        raise Refusal(f"{gm_name(gm)} is already a GM here.")
    if len(before.named) >= limits.GMS:
        raise Refusal(f"A game names up to {limits.GMS} GMs. Remove one, or add a role instead.")
    # Naming the first GM ends the defaults, which must not oust the GM who does it.
    was_gm, also = tx.is_gm, None
    if not before.named and tx.call.has_gm_role and gm.id not in (tx.person.id, *tx.call.roles):
        also = Gm(tx.person.id, tx.person.name)
    tx.change(before, Gms((*before.named, *filter(None, [also, gm]))))
    if not before.named:
        tx.note = "From now on, only the GMs named with /gm add are GMs in this game."
    if was_gm and not tx.is_gm:
        tx.note += " You are not one, but Manage Channels always lets you use /gm add."
    return _record_gm(tx, records.GmChange(gm, added=True, also=also))


def remove_gm(tx: Transaction, gm: Gm) -> Story:
    """Take a user or a role off the named GMs."""
    before = _gms_to_change(tx)
    rest = tuple(each for each in before.named if each.id != gm.id)
    if rest == before.named:
        raise Refusal(f"{gm_name(gm)} is not a named GM here. /setup shows who is.")
    tx.change(before, Gms(rest))
    if not rest:
        tx.note = f"No GMs are named now, so a GM is {DEFAULT_GMS}."
    return _record_gm(tx, records.GmChange(gm, added=False))


def gm_name(gm: Gm) -> str:
    """Return what to call a named GM in a sentence."""
    return f"The {gm.name} role" if gm.role else gm.name


def marked_gm_name(gm: Gm) -> str:
    """Return `gm_name` as an entry's line needs it."""
    return gm_name(gm) if gm.role else Person(gm.id, gm.name).marked


def _gms_to_change(tx: Transaction) -> Gms:
    if tx.call.place.guild is None:
        raise Refusal("Everyone in a DM is a GM, so there is nobody to add or remove.")
    if not tx.manages_home:
        tx.require_known_gm("change the GMs")
    return tx.get_single(Gms)


def configure(tx: Transaction, asked: SettingsChange, keep: bool | None = None) -> Story:
    """Change the settings that `asked` gives a value for, and whether posts are kept here."""
    tx.require_gm("change the game's settings")
    if not 0 <= (asked.remind or 0) <= limits.REMIND_HOURS:
        raise Refusal(f"Remind after 1 to {limits.REMIND_HOURS} hours, or give 0 for never.")
    now = tx.get_single(Settings)
    changed = {k: v for k, v in asdict(asked).items() if v not in (None, getattr(now, k))}
    story = _change_settings(tx, changed) if changed else None
    if keep is not None and keep != bool(kept_channels.since(tx)):
        # Its announcement is the one card, so that tells of the other changes too.
        tx.add_note(_in_words(SettingsChange(**changed)))
        story = _keep_posts(tx, keep)
    if story is None:
        kept = "" if keep is None else _in_words(records.PostsKept(keep))
        already = f"{_in_words(asked)} {kept}".strip()
        raise Refusal(f"That changes nothing. {already or 'Pick a setting, or see /setup.'}")
    return story


def _in_words(fact: records.GameFact) -> str:
    return " ".join(map(text.sentence, _describe(fact)))


def _change_settings(tx: Transaction, changed: dict[str, Any]) -> Story:
    before, fact = tx.get_single(Settings), SettingsChange(**changed)
    tx.change(before, replace(before, **changed))
    if fact.fate and log.has_play(tx.db, tx.game):
        tx.add_note("Existing sheets keep their stress tracks.")
    if fact.system and log.has_play(tx.db, tx.game):
        tx.add_note("/character set convert:True moves an old sheet to it.")
    if fact.post_rolls and tx.call.place.guild and not tx.call.reads_posts:
        tx.add_note(NEEDS_MESSAGE_CONTENT)
    if fact.remind or fact.post_rolls:
        permissions.warn(tx, *permissions.TO_POST)
    return record(tx, fact)


def _keep_posts(tx: Transaction, keep: bool) -> Story:
    if keep and not tx.call.can_post:
        raise Refusal(f"{permissions.NOT_A_MEMBER} Add to journal keeps a post by hand.")
    if keep and tx.call.place.guild and not tx.call.reads_posts:
        tx.add_note(NEEDS_MESSAGE_CONTENT)
    if keep:
        permissions.warn(tx, VIEW_CHANNEL, permissions.HISTORY)
    tx.create_game()
    kept_channels.choose(tx, keep)
    return record(tx, records.PostsKept(keep))


def split(tx: Transaction) -> Story:
    """Make this thread a game of its own."""
    call = tx.call
    if call.parent is None:
        raise Refusal("Use /game split inside the thread or forum post that should be a game.")
    if tx.channel == call.place.channel:
        raise Refusal("This thread is already a game of its own.")
    if call.place.channel in links.linked(tx.db, tx.game):
        raise Refusal("This thread is linked. /game unlink makes it a game of its own again.")
    if not tx.is_gm and not call.started_thread:
        raise Refusal("Only a GM, or whoever started this thread, can split it off.")
    settings, named = tx.get_single(Settings), tx.get_single(Gms).named if tx.is_gm else ()
    if call.started_thread and all(gm.id != tx.person.id for gm in named):
        named = (*named, Gm(tx.person.id, tx.person.name))
    was_kept = kept_channels.since(tx) is not None
    tx.enter(call.place.channel)
    tx.change(Settings(), settings)
    if was_kept:
        kept_channels.choose(tx, True)
    tx.change(Gms(), Gms(named))
    tx.note = "It starts at chaos 5 with an empty log. Earlier rolls stay in the parent's game."
    return record(tx, records.Split())


def keep_gms(tx: Transaction, local: Gms) -> None:
    """Keep this channel's GMs after an import, so that a file can't take the channel from them."""
    imported = tx.get_single(Gms)
    if not local.named and not tx.is_gm:
        local = Gms((Gm(tx.person.id, tx.person.name), *imported.named[: limits.GMS - 1]))
    if local.named and local != imported:
        tx.change(imported, local)
        record(tx, records.GmsKept())


def record(tx: Transaction, fact: records.GameFact, about: Sequence[Person] = ()) -> Story:
    """Write the entry for a change to how the game is run."""
    return tx.record(Category.GAME, fact, *_describe(fact), about=about)


def _record_gm(tx: Transaction, fact: records.GmChange) -> Story:
    named = (each for each in (fact.gm, fact.also) if each and not each.role)
    return record(tx, fact, [Person(each.id, each.name) for each in named])


def _describe(fact: records.GameFact) -> list[str]:
    match fact:
        case records.GmChange():
            stays = [f"{marked_gm_name(fact.also)} stays a GM"] if fact.also else []
            return [
                f"{marked_gm_name(fact.gm)} is {'now' if fact.added else 'no longer'} a GM",
                *stays,
            ]
        case records.SettingsChange():
            return describe_settings(fact)
        case records.PostsKept():
            return [f"Posts here are {'kept in the journal' if fact.kept else 'not kept'}"]
        case records.Split():
            return ["This thread is now a game of its own"]
        case records.Link():
            return [f"#{fact.name} {'now' if fact.linked else 'no longer'} plays in this game"]
        case records.GmsKept():
            return ["The import keeps this channel's GMs"]


def describe_settings(new: records.SettingsChange) -> list[str]:
    """Return a sentence for each setting that has a value."""
    runs = "Every player runs" if new.coop else "Only GMs run"
    enters = "Anyone" if new.own_dice else "Only GMs"
    reminder = f"Whoever is waited on is reminded after {text.count(new.remind or 0, 'hour')}"
    sentences = (
        (new.ruleset, f"Questions and events use the {new.ruleset} rules"),
        (new.system, f"The game's system is {new.system}"),
        (new.fate, f"New sheets follow Fate {new.fate}"),
        (new.coop, f"{runs} chaos, scenes, lists and tables"),
        (new.own_dice, f"{enters} may enter dice by hand"),
        (new.oracle, f"Scenes are {'' if new.oracle else 'not '}tested against chaos"),
        (new.post_rolls, f"Rolls in posts are {'on' if new.post_rolls else 'off'}"),
        (new.remind, reminder if new.remind else "Reminders are off"),
    )
    return [sentence for value, sentence in sentences if value is not None]


def _headline(story: Story) -> str:
    fact = story.root.fact
    assert isinstance(fact, records.GameFact)
    said = _describe(fact)
    if isinstance(fact, records.SettingsChange) and len(said) != 1:
        return "The settings have changed"
    return said[0]


KIND = StoryKind(
    roots=get_args(records.GameFact),
    headline=_headline,
)


def _describe_settings(
    was: Settings | None, now: Settings | None, mentions: Mentions
) -> Iterator[str]:
    if was and now:
        back = {key: value for key, value in asdict(now).items() if value != getattr(was, key)}
        yield from describe_settings(SettingsChange(**back))


def _describe_gms(was: Gms | None, now: Gms | None, mentions: Mentions) -> Iterator[str]:
    if was and now:
        for gm in (*was.named, *now.named):
            if (gm in was.named) != (gm in now.named):
                mentions.people += [] if gm.role else [Person(gm.id, gm.name)]
                state = "a GM again" if gm in now.named else "no longer named as a GM"
                yield f"{marked_gm_name(gm)} is {state}"


SETTINGS = PieceKind(
    type=Settings,
    describe_void=_describe_settings,
)
GMS = PieceKind(
    type=Gms,
    # An imported file's GMs never ran this channel, so voiding its entries must not name any.
    voids=VoidRules(is_overridden_by=lambda entry: isinstance(entry.fact, GmsKept)),
    describe_void=_describe_gms,
)
