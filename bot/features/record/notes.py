"""Notes: the prose of the story, typed to the bot or taken from a post.

A note is the one entry whose words are rewritten, so that what its writer takes back is gone.
"""

from msgspec.structs import replace

from bot import limits, text
from bot.engine.forms import Answers, Field, Form, Option
from bot.engine.stories import Move, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup, ownership
from bot.features.characters.records import Character
from bot.features.record import posts
from bot.features.record.records import Note, NoteCorrected, NoteRemoved, Post, post_of
from bot.store import log, mentions
from bot.store.entry import Category, Entry
from bot.store.values import Person
from bot.text import prose

_EXCERPT = 300
# Close enough to be a slip of the thumb, where any other name would be allowed.
_TYPO = 0.75


def write(tx: Transaction, typed: str | None, character: str | None, secret: bool) -> Story:
    """Record a note, as a character if one is named."""
    note = Note(prose.required(typed, "note"), voice(tx, character))
    speaker = tx.person_named(note.character)
    return tx.begin_story(Category.NOTE, note, _line(note), secret=secret, characters=[speaker])


def voice(tx: Transaction, typed: str | None) -> str:
    """Return the character to write as.

    One with a sheet is its player's or a GM's; any other is free.
    """
    name = text.optional(typed, "character's name", limits.NAME)
    if not name:
        return ""
    if tx.named(Character, name):
        return lookup.find_controlled(tx, name, Character).name
    if close := text.nearest(name, lookup.controlled_names(tx), _TYPO):
        tx.note = f"{name} has no sheet. If you meant {close}, press Correct."
    return name


def add_post(tx: Transaction, post: Post, words: str, edited_at: int, proxy: str = "") -> Story:
    """Take a post as a note, or bring its note up to date.

    `proxy` is the name on a webhook's post, which is the words of whoever plays that character.
    """
    if post.author and post.author.id != tx.person.id and not tx.is_gm:
        raise Refusal(f"Only {post.author.name}, who wrote that post, or a GM can add it.")
    number = posts.note_number(tx.db, tx.game, post.message, tx.user_audience)
    story = tx.story(number) if number else None
    if proxy:
        sheet = tx.named(Character, proxy)
        player = ownership.player_of(tx, sheet) if sheet else None
        post = replace(post, author=(story and writer(story.root)) or player)
    note = Note(prose.required(words, "post"), proxy, post)
    if story and story.first(Note).text:
        return _update_from_post(tx, story, note, edited_at)
    if story and post.author and post.author.id != tx.person.id and _withdrawn(story, post.author):
        raise Refusal(f"{post.author.name} took that post out of the journal. Ask them to add it.")
    tx.note = "Added to the journal. If the post is edited, add it again."
    return keep(tx, note)


def keep(tx: Transaction, note: Note) -> Story:
    """Record a note that was taken from a post."""
    about = [note.post.author] if note.post and note.post.author else []
    speaker = tx.person_named(note.character)
    return tx.begin_story(Category.NOTE, note, _line(note), about=about, characters=[speaker])


def _update_from_post(tx: Transaction, story: Story, note: Note, edited_at: int) -> Story:
    """Give a note its post's words, unless its writer has corrected it since the post's edit."""
    number, before = story.root.number, story.first(Note)
    corrections = (entry.at for entry in story.entries if isinstance(entry.fact, NoteCorrected))
    note = replace(note, character=note.character or before.character)
    is_claimed = not writer(story.root) and note.post and note.post.author
    # One that was kept as it was posted has followed its edits.
    if (before.text == note.text and not is_claimed) or (before.post and before.post.live):
        tx.note = f"That post is already in the journal as #{number}, and hasn't changed."
    elif before.text != note.text and edited_at < max(corrections, default=0):
        tx.note = f"#{number} was corrected after that post was last edited, so it stays as it is."
    else:
        tx.note = f"#{number} now says what the post says."
        return _reword(tx, story, note)
    return story


def form(title: str, words: str, character: str | None) -> Form:
    """Make the form that writes or corrects a note.

    With `character` None, it doesn't ask for one.
    """
    hint = "**Bold**, *italics*, > quotes and spoilers work"
    fields = [Field("text", "What happens", hint, words, required=True, limit=limits.PROSE)]
    if character is not None:
        fields.append(Field("as", "As", "A character's name, or leave it empty", character))
    return Form(title, fields)


def writer(entry: Entry) -> Person | None:
    """Return whose words an entry holds, or None for a proxy's post by no known character.

    That is not the entry's author, if someone else added their post.
    """
    post = post_of(entry)
    return post.author if post else entry.author


def is_written_by(entry: Entry, user: str) -> bool:
    """Return whether an entry's words are this user's."""
    person = writer(entry)
    return person is not None and person.id == user


def speaker(entry: Entry) -> str:
    """Return the name to put over an entry's prose."""
    return (isinstance(entry.fact, Note) and entry.fact.character) or (
        writer(entry) or entry.author
    ).name


def link(entry: Entry) -> str:
    """Return where an entry's prose can be read in Discord."""
    post = post_of(entry)
    return (replace(entry.place, message=post.message) if post else entry.place).link


def emptied(entry: Entry) -> Entry:
    """Return a note's entry without its words."""
    assert isinstance(entry.fact, Note)
    note = replace(entry.fact, text="")
    return mentions.with_line(replace(entry, fact=note), _line(note))


def _line(note: Note) -> str:
    if not note.text:
        return "Note: Removed."
    name = note.character or (note.post.author.marked if note.post and note.post.author else "")
    return f"Note: {name}{name and ': '}{prose.excerpt(note.text, _EXCERPT)}".rstrip()


def _withdrawn(story: Story, by: Person) -> bool:
    return any(
        isinstance(entry.fact, NoteRemoved) and entry.author.id == by.id for entry in story.entries
    )


def _rewrite(tx: Transaction, story: Story, root: Entry) -> None:
    story.swap([root])
    log.rewrite(tx.db, tx.game, root)


def reworded(tx: Transaction, entry: Entry, note: Note) -> Entry:
    """Return a note's entry with new words, or in a new voice."""
    named = (tx.person_named(note.character),) if note.character else ()
    entry = replace(entry, fact=note, characters=named)
    return mentions.with_line(entry, _line(note), tx.call.mentioned)


def _reword(tx: Transaction, story: Story, note: Note) -> Story:
    _rewrite(tx, story, reworded(tx, story.root, note))
    return tx.add_step(
        story, Category.NOTE, NoteCorrected(), f"Note: #{story.root.number} is corrected."
    )


def _require_writer(tx: Transaction, story: Story) -> None:
    # A GM may press any button, but must not put words in a player's mouth.
    if (person := writer(story.root)) and person.id != tx.person.id:
        raise Refusal(f"Only {person.name} can correct their own words. A GM can remove them.")


def _ask_correction(tx: Transaction, story: Story, answers: Answers) -> Form:
    _require_writer(tx, story)
    note = story.first(Note)
    return form("Correct the note", note.text, None if note.post else note.character)


def _correct(tx: Transaction, story: Story, answers: Answers) -> Story:
    _require_writer(tx, story)
    before = story.first(Note)
    after = replace(before, text=prose.required(answers["text"], "note"))
    if answers.get("as", before.character) != before.character:
        try:
            after = replace(after, character=voice(tx, answers["as"]))
        except Refusal as refusal:
            # A long correction would be lost with the form, so it is kept without the name.
            if after == before:
                raise
            tx.note = f"The words are corrected, but not the character. {refusal}"
    if after == before:
        raise Refusal("That is what the note already says, so nothing was changed.")
    return _reword(tx, story, after)


def _ask_removal(tx: Transaction, story: Story, answers: Answers) -> Form:
    hint = "They go from history, search, recaps and exports. This can't be undone."
    sure = [Option("remove", "Remove the note")]
    field = Field("sure", "Erase its words?", hint, "remove", required=True, options=sure)
    return Form("Remove the note", [field])


def _remove(tx: Transaction, story: Story, answers: Answers) -> Story:
    _rewrite(tx, story, emptied(story.root))
    tx.note = "A copy posted by /entry show keeps them until someone presses one of its buttons."
    return tx.add_step(
        story, Category.NOTE, NoteRemoved(), f"Note: #{story.root.number} is removed."
    )


_CORRECT = Verb("correct", _correct, _ask_correction, any_revision=True)
_REMOVE = Verb("erase", _remove, _ask_removal, any_revision=True)


def _removal(story: Story) -> list[Move]:
    owner = writer(story.root) or story.root.author
    return [Move(_REMOVE, "Remove", (owner,))] if story.first(Note).text else []


def _moves(story: Story) -> list[Move]:
    person, removal = writer(story.root), _removal(story)
    return [Move(_CORRECT, "Correct", (person,)), *removal] if person and removal else removal


def _headline(story: Story) -> str:
    return speaker(story.root) if story.first(Note).text else "A removed note"


def _is_valid(story: Story) -> bool:
    return not (story.last(NoteRemoved) and story.first(Note).text)


KIND = StoryKind(
    roots=(Note,),
    steps=(NoteCorrected, NoteRemoved),
    headline=_headline,
    summary=lambda story: story.root.line,
    moves=_moves,
    void_moves=_removal,
    is_valid=_is_valid,
    journal=(Note,),
)
