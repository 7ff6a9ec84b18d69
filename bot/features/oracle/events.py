"""Random Events and meaning words."""

from bot import limits, text
from bot.engine.forms import Answers, Field, Form
from bot.engine.stories import Move, Story, StoryKind, Transaction, Verb
from bot.features.characters import ownership
from bot.features.characters.records import Character
from bot.features.oracle import item_forms, lists, narrations, records
from bot.features.tables import tables
from bot.features.tables.records import Draw, Drawn, SavedTable, Uses
from bot.rules.meaning import PAIRS, TOPICS, Role
from bot.rules.meaning import words as word_list
from bot.rules.mythic import events
from bot.rules.mythic.events import Effect, ListKind
from bot.rules.table import Table
from bot.store.entry import Category
from bot.store.values import NOBODY, Ref

# An event can also be a step of a question or a scene, which then takes these steps too.
STEPS = (records.Event, records.ListChange, records.Narration)
_PCS = "Player characters"
_ONE_OF = {ListKind.THREADS: "Thread", ListKind.CHARACTERS: "Character"}


def roll_event(tx: Transaction) -> tuple[records.Event, str]:
    """Roll a Random Event, and return its fact and line for whichever story it belongs to."""
    rolled = tables.draw_role(tx, Role.FOCUS)
    kind = events.list_for(rolled.text)
    target = lists.draw(tx, kind) if kind else None
    words = tuple(tables.draw_role(tx, role) for role in PAIRS[Role.ACTIONS])
    if events.is_about_a_pc(rolled.text):
        target = _draw_pc(tx)
    if kind and not target:
        focus = events.CURRENT_CONTEXT
        said = f"{focus} ({tables.rolled(rolled)}, {rolled.text}, but {kind} is empty)."
    else:
        focus, said = rolled.text, f"{tables.show(rolled, 3)}."
    if target:
        said += f" {_ONE_OF[kind] if kind else 'PC'}: {tables.show(target)}."
    line = f"Event: {said} Meaning: {', '.join(tables.show(each, 3) for each in words)}."
    falls_on = _drawn(tx, target) if target else NOBODY
    return records.Event(focus, rolled, words, target, events.effect_of(focus), falls_on), line


def _drawn(tx: Transaction, target: Draw) -> Ref:
    thread = target.table == ListKind.THREADS and lists.listed(tx, ListKind.THREADS, target.text)
    return thread.ref if thread else tx.person_named(target.text)


def _draw_pc(tx: Transaction) -> Draw | None:
    names = [sheet.name for sheet in ownership.player_characters(tx, Character)]
    return tables.draw(tx, _PCS, Table.even(names)) if names else None


def add(tx: Transaction, story: Story) -> Story:
    """Roll an event as a step of a question or a scene."""
    rolled, line = roll_event(tx)
    return tx.add_step(story, Category.EVENT, rolled, line, characters=_people(rolled))


def event(tx: Transaction, secret: bool) -> Story:
    """Roll a Random Event as a story of its own, for /event."""
    rolled, line = roll_event(tx)
    return tx.begin_story(Category.EVENT, rolled, line, secret=secret, characters=_people(rolled))


def _people(rolled: records.Event) -> list[Ref]:
    return [rolled.falls_on] if rolled.target and rolled.target.table != ListKind.THREADS else []


def item_in(story: Story) -> Ref:
    """Return the thread or listed character that a story's event falls on."""
    rolled = story.last(records.Event)
    is_listed = rolled and rolled.target and rolled.target.table in _ONE_OF
    return rolled.falls_on if rolled and is_listed else NOBODY


def background(tx: Transaction, story: Story) -> str:
    """Return the notes on the item that a story's event falls on."""
    return lists.notes_on(tx, _item_now(tx, story), story.audience)


def _item_now(tx: Transaction, story: Story) -> records.Item | None:
    return tx.find(records.Item, item_in(story))


def meaning(tx: Transaction, table: str | None, secret: bool) -> Story:
    """Roll two meaning words. A game's own table wins over a topic, but not over a role."""
    name = text.name(table or Role.ACTIONS.value, "table's name")
    role = next((role for role in PAIRS if text.fold(role) == text.fold(name)), None)
    topic = next(
        (
            word_list_name
            for word_list_name in TOPICS
            if text.fold(word_list_name) == text.fold(name)
        ),
        None,
    )
    if role:
        draws = tuple(tables.draw_role(tx, each) for each in PAIRS[role])
        namesake = tx.get(SavedTable, name) if table else None
        if namesake and tx.get_single(Uses).tables.get(role) != namesake.name:
            tx.note = (
                f"That was the meaning list {role}, not your own table {namesake.name}. "
                "/table roll rolls on yours, and /table use puts it in the list's place."
            )
    elif topic and not tx.get(SavedTable, name):
        name, draws = topic, tuple(tables.draw(tx, topic, word_list(topic)) for _ in range(2))
    else:
        own = tables.find(tx, name, also=[*PAIRS, *TOPICS])
        name, draws = own.name, (tables.draw_own(tx, own), tables.draw_own(tx, own))
    shown = ", ".join(tables.show(draw, 2) for draw in draws)
    line = f"Meaning: {text.sentence(role or name)} {shown}."
    return tx.begin_story(Category.MEANING, Drawn(draws), line, secret=secret)


def meaning_tables(tx: Transaction) -> list[str]:
    """Return what /meaning can roll on."""
    return list(dict.fromkeys([*(role.value for role in PAIRS), *TOPICS, *tables.names(tx)]))


def focus_of(rolled: records.Event) -> str:
    """Return the focus, and what it falls on."""
    focus = text.clip(rolled.focus, 2 * limits.NAME)
    return f"{focus}: {rolled.target.text}" if rolled.target else focus


def summary(rolled: records.Event) -> str:
    """Return an event in one sentence, without its dice."""
    return f"Random Event: {focus_of(rolled)} ({tables.brief(rolled.words)})."


def summary_in(story: Story) -> str:
    """Return a story's event with what it did to the lists, or nothing if it has none."""
    rolled = story.last(records.Event)
    return f"{summary(rolled)} {lists.plot(story)}".strip() if rolled else ""


def _npc_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    name = Field(
        "text", "Name", "Everyone can see the Characters list. Put ; between several", required=True
    )
    return Form("Add the NPC", [name])


def _add_npc(tx: Transaction, story: Story, answers: Answers) -> Story:
    return lists.add_several(tx, ListKind.CHARACTERS, answers["text"], on=story)


def _close_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    return item_forms.ending_form(tx, item_in(story).id)


def _close_thread(tx: Transaction, story: Story, answers: Answers) -> Story:
    return lists.resolve(tx, lists.require(tx, item_in(story).id), answers["text"], on=story)


_ADD_NPC = Verb("npc", _add_npc, _npc_form, any_revision=True)
_CLOSE_THREAD = Verb("close", _close_thread, _close_form, any_revision=True)


def moves(story: Story) -> list[Move]:
    """Return the buttons of a story's event, if it has one."""
    rolled = story.last(records.Event)
    if rolled is None or story.last(records.ListChange) is not None:
        return []
    if rolled.effect is Effect.NEW_NPC:
        return [Move(_ADD_NPC, "Add the NPC", narrators="change the lists")]
    if lists.to_close(story):
        return [Move(_CLOSE_THREAD, "Close the thread", narrators="change the lists")]
    return []


def resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    """Return the story's moves, without Close the thread once that thread has gone."""
    return [move for move in story.moves if move.verb is not _CLOSE_THREAD or _item_now(tx, story)]


KIND = StoryKind(
    roots=(records.Event,),
    steps=(records.ListChange, records.Narration),
    headline=lambda story: focus_of(story.first(records.Event)),
    moves=lambda story: [*moves(story), narrations.move(story)],
    summary=summary_in,
    resolve_moves=resolve_moves,
    background=background,
    journal=(records.Event,),
)
