"""Random Events and meaning words."""

from bot import limits, text
from bot.play.engine.forms import Answers, Field, Form
from bot.play.engine.stories import Move, Story, StoryKind, Transaction, Verb, any_order
from bot.play.fate.characters import ownership
from bot.play.oracle import interpretations, item_forms, lists, tables
from bot.rules.meaning import PAIRS, TOPICS, Role
from bot.rules.meaning import words as word_list
from bot.rules.mythic import events
from bot.rules.mythic.events import Effect, ListKind
from bot.rules.table import Table
from bot.store.entry import Category
from bot.store.facts import oracle as facts
from bot.store.pieces import oracle as pieces

# An event can also be a step of a question or a scene, which then takes these steps too.
STEPS = (facts.Event, facts.ListChange, facts.Reading)
_PCS = "Player characters"
_ONE_OF = {ListKind.THREADS: "Thread", ListKind.CHARACTERS: "Character"}


def roll_event(tx: Transaction) -> tuple[facts.Event, str]:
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
    return facts.Event(focus, rolled, words, target, events.effect_of(focus)), line


def _draw_pc(tx: Transaction) -> facts.Draw | None:
    names = [each.name for each in ownership.player_characters(tx)]
    return tables.draw(tx, _PCS, Table.even(names)) if names else None


def add(tx: Transaction, story: Story) -> Story:
    """Roll an event as a step of a question or a scene."""
    rolled, line = roll_event(tx)
    return tx.add_step(story, Category.EVENT, rolled, line, characters=_people(rolled))


def event(tx: Transaction, secret: bool) -> Story:
    """Roll a Random Event as a story of its own, for /event."""
    rolled, line = roll_event(tx)
    return tx.begin_story(Category.EVENT, rolled, line, secret=secret, characters=_people(rolled))


def _people(rolled: facts.Event) -> list[str]:
    is_person = rolled.target and rolled.target.table in (_PCS, ListKind.CHARACTERS)
    return [rolled.target.text] if rolled.target and is_person else []


def item_in(story: Story) -> pieces.Item | None:
    """Return the thread or listed character that a story's event falls on, as it was named then."""
    rolled = story.last(facts.Event)
    if not (rolled and rolled.target) or rolled.target.table not in _ONE_OF:
        return None
    return pieces.Item(ListKind(rolled.target.table), rolled.target.text)


def background(tx: Transaction, story: Story) -> str:
    """Return the notes on the item that a story's event falls on."""
    return lists.notes_on(tx, _item_now(tx, story), story.audience)


def _item_now(tx: Transaction, story: Story) -> pieces.Item | None:
    item = item_in(story)
    return lists.find(tx, lists.button_tag(item, story.root.number)) if item else None


def meaning(tx: Transaction, table: str | None, secret: bool) -> Story:
    """Roll two meaning words. A game's own table wins over a topic, but not over a role."""
    name = text.name(table or Role.ACTIONS.value, "table's name")
    role = next((role for role in PAIRS if text.fold(role) == text.fold(name)), None)
    topic = next((each for each in TOPICS if text.fold(each) == text.fold(name)), None)
    if role:
        draws = tuple(tables.draw_role(tx, each) for each in PAIRS[role])
        namesake = tx.get(pieces.Table, name) if table else None
        if namesake and tx.get_single(pieces.Uses).tables.get(role) != namesake.name:
            tx.note = (
                f"That was the meaning list {role}, not your own table {namesake.name}. "
                "/table roll rolls on yours, and /table use puts it in the list's place."
            )
    elif topic and not tx.get(pieces.Table, name):
        name, draws = topic, tuple(tables.draw(tx, topic, word_list(topic)) for _ in range(2))
    else:
        own = tables.find(tx, name, also=[*PAIRS, *TOPICS])
        name, draws = own.name, (tables.draw_own(tx, own), tables.draw_own(tx, own))
    shown = ", ".join(tables.show(each, 2) for each in draws)
    line = f"Meaning: {text.sentence(role or name)} {shown}."
    return tx.begin_story(Category.MEANING, facts.Drawn(draws), line, secret=secret)


def meaning_tables(tx: Transaction) -> list[str]:
    """Return what /meaning can roll on."""
    return list(dict.fromkeys([*(role.value for role in PAIRS), *TOPICS, *tables.names(tx)]))


def focus_of(rolled: facts.Event) -> str:
    """Return the focus, and what it falls on."""
    focus = text.clip(rolled.focus, 2 * limits.NAME)
    return f"{focus}: {rolled.target.text}" if rolled.target else focus


def summary(rolled: facts.Event) -> str:
    """Return an event in one sentence, without its dice."""
    return f"Random Event: {focus_of(rolled)} ({tables.brief(rolled.words)})."


def summary_in(story: Story) -> str:
    """Return a story's event with what it did to the lists, or nothing if it has none."""
    rolled = story.last(facts.Event)
    return f"{summary(rolled)} {lists.plot(story)}".strip() if rolled else ""


def _npc_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    name = Field(
        "text", "Name", "Everyone can see the Characters list. Put ; between several", required=True
    )
    return Form("Add the NPC", [name])


def _add_npc(tx: Transaction, story: Story, answers: Answers) -> Story:
    return lists.add_several(tx, ListKind.CHARACTERS, answers["text"], on=story)


def _close_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    thread = _item_now(tx, story)
    assert thread
    return item_forms.ending_form(tx, lists.button_tag(thread, tx.last_number))


def _close_thread(tx: Transaction, story: Story, answers: Answers) -> Story:
    thread = _item_now(tx, story)
    assert thread
    return lists.resolve(tx, thread, answers["text"], on=story)


_ADD_NPC = Verb("npc", _add_npc, _npc_form, any_revision=True)
_CLOSE_THREAD = Verb("close", _close_thread, _close_form, any_revision=True)


def moves(story: Story) -> list[Move]:
    """Return the buttons of a story's event, if it has one."""
    rolled = story.last(facts.Event)
    if rolled is None or story.last(facts.ListChange) is not None:
        return []
    if rolled.effect is Effect.NEW_NPC:
        return [Move(_ADD_NPC, "Add the NPC", narrators="change the lists")]
    if lists.to_close(story):
        return [Move(_CLOSE_THREAD, "Close the thread", narrators="change the lists")]
    return []


def resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    """Return the story's moves, without Close the thread once that thread has gone."""
    return [e for e in story.moves if e.verb is not _CLOSE_THREAD or _item_now(tx, story)]


KIND = StoryKind(
    roots=(facts.Event,),
    steps=(facts.ListChange, facts.Reading),
    headline=lambda story: focus_of(story.first(facts.Event)),
    moves=lambda story: [*moves(story), interpretations.move(story)],
    is_valid=any_order,
    summary=summary_in,
    resolve_moves=resolve_moves,
    background=background,
    journal=(facts.Event,),
)
