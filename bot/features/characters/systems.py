"""What a game system tells the rest of the bot. Nothing else asks which system is played."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from bot.engine.forms import Option
from bot.engine.held_commands import Command, Doubt
from bot.engine.records import Settings
from bot.engine.stories import Registry, Story, Transaction
from bot.features.characters.ownership import S
from bot.features.characters.reader import ParsedSheet
from bot.features.characters.records import Character
from bot.features.game.records import SettingsChange
from bot.rules.harm import Quality
from bot.store.values import Person


@dataclass(frozen=True)
class SheetOptions:
    """/character set's options. None leaves that part of the sheet as it is."""

    skills: str | None = None
    aspects: str | None = None
    refresh: int | None = None
    stunts: str | None = None
    notes: str | None = None
    owner: Person | None = None
    hidden: bool | None = None
    mook: Quality | None = None
    mob: int | None = None
    npc: bool | None = None
    rename: str | None = None
    # Move the sheet to the system and the edition that the game now plays.
    convert: bool = False
    # Whether `owner` is a GM of this game.
    owner_is_gm: bool = False
    # The system of a new sheet, once that has been asked.
    system: str = ""


class RollRequest(NamedTuple):
    """/request's options. With no player, the whole party is asked."""

    player: Person | None
    skill: str
    diff: str | None
    note: str | None


class PostedRoll(NamedTuple):
    """Brackets such as [[Fox: Fight vs Warden, Dead eye: a feint]]. A part may be empty."""

    character: str
    what: str
    against: str
    options: Sequence[str]
    note: str
    opponent: Person | None


class Standing(NamedTuple):
    """What /status says of a character, as Markdown: on their first line, and of their harm."""

    summary: Sequence[str] = ()
    harm: Sequence[str] = ()
    # Takes the place of `harm` on a crowded card.
    harm_in_brief: Sequence[str] = ()
    # Whether they are hurt in some way that `harm` doesn't show.
    is_hurt: bool = False


class StatusList(NamedTuple):
    """A list on /status. `noun` and `command` are for saying what didn't fit."""

    heading: str
    rows: Sequence[str]
    noun: str
    command: str
    has_a_line_each: bool = False


class GameSystem(Generic[S]):
    """A game system. It must read its own sheets, and all the rest has a default."""

    # What /game set calls it. It is stored.
    name: str
    sheet_type: type[S]
    # Examples for /help: of a command, and of a roll in a post.
    first_roll: str
    posted_roll = "[[1d20+5: pick the lock]]"
    # What to do instead, for whoever uses another system's command on one of its sheets.
    advice: str
    # What the form of a new sheet opens with.
    outline = ""
    # The pages of /help that only its own games are offered.
    help_topics: Sequence[str] = ()

    def title(self, tx: Transaction) -> str:
        """Return its name, with any edition that the game has chosen."""
        return self.name

    def editions(self) -> Mapping[str, SettingsChange]:
        """Return its choices in /setup, each with the settings that it stands for."""
        return {self.name: SettingsChange(system=self.name)}

    # Sheets.

    def new_sheet(self, tx: Transaction, character_id: int, name: str) -> S:
        """Return an empty sheet that belongs to this person."""
        return self.sheet_type(character_id, name, tx.person)

    def recognises(self, typed: str) -> bool:
        """Return whether a paste is plainly one of its sheets, whatever the game plays."""
        return False

    def read_form(
        self, tx: Transaction, sheet: S, typed: str, *, is_new: bool
    ) -> tuple[S, ParsedSheet]:
        """Return the sheet as a form's text has it, and what was read."""
        raise NotImplementedError

    def read_options(
        self, tx: Transaction, sheet: S, given: SheetOptions, *, is_new: bool
    ) -> tuple[S, list[ParsedSheet]]:
        """Return the sheet with the options that are the system's own, and what was read."""
        raise NotImplementedError

    def read_ratings(
        self, tx: Transaction, sheet: S, ratings: Mapping[str, int]
    ) -> tuple[S, ParsedSheet]:
        """Return an empty sheet with the ratings that it had in another system."""
        raise NotImplementedError

    def sheet_saved(self, tx: Transaction, before: Character | None, after: S | None) -> str:
        """Do whatever follows from a sheet being made, changed or removed, and say what."""
        return ""

    def holdings(self, tx: Transaction, sheet: S) -> str:
        """Say what a character has that is kept off their sheet, such as "3 fate points"."""
        return ""

    def standing(self, tx: Transaction, sheet: S) -> Standing:
        """Return what /status says of a character."""
        return Standing()

    def status_lists(self, tx: Transaction) -> Sequence[StatusList]:
        """Return the system's own lists for /status."""
        return ()

    # Rolls and turns.

    def request(self, tx: Transaction, asked: RollRequest) -> Story | None:
        """Ask for a roll. With None, the request is for Fate dice."""
        return None

    def read_posted_roll(
        self, tx: Transaction, posted: PostedRoll
    ) -> Callable[[Transaction], Story] | None:
        """Return what rolls these brackets, or None if they are no roll of this system's.

        It must change and refuse nothing. A mistake is for what it returns to refuse.
        """
        return None

    def suggest_rolls(
        self, tx: Transaction, player: Person, typed: str
    ) -> Mapping[str, str] | None:
        """Map labels to values for /request's `skill`, if the system has requests of its own."""
        return None

    def suggest_difficulties(self) -> Mapping[str, str] | None:
        """Do the same for /request's `diff`."""
        return None

    def roll_initiative(self, tx: Transaction, character: Character | None) -> int | None:
        """Roll someone's place in the order of turns. With None, whoever acted picks the next."""
        return None

    def initiative_rating(self, character: Character | None) -> int:
        """Return what settles a tie for a place in that order. The higher goes first."""
        return 0

    # Every system is told of these, since a game may hold sheets of several. Each returns
    # sentences on what it changed, for the entry that is written next.

    def conflict_starts(self, tx: Transaction) -> Iterable[str]:
        """Get ready for a conflict or a contest."""
        return ()

    def conflict_ends(self, tx: Transaction, *, was_contest: bool) -> Iterable[str]:
        """Tidy up after one."""
        return ()

    def scene_starts(self, tx: Transaction) -> Iterable[str]:
        """Get ready for a scene."""
        return ()

    def scene_ends(self, tx: Transaction) -> Iterable[str]:
        """Tidy up after one."""
        return ()

    def leftovers(self, tx: Transaction, ending: Story) -> Mapping[Option, Callable[[], object]]:
        """Return what a scene's last card may offer to clear, each with what clears it."""
        return {}


def registered(kinds: Registry) -> list[GameSystem[Any]]:
    """Return all the systems that there are."""
    found = (feature.system for feature in kinds.features)
    return [system for system in found if isinstance(system, GameSystem)]


def every(tx: Transaction) -> list[GameSystem[Any]]:
    """Return all the systems that a game could play."""
    return registered(tx.kinds)


def of_game(tx: Transaction, instead: str = "") -> GameSystem[Any]:
    """Return the system that the game plays, or that is named `instead`.

    An imported game's may be unknown, and is then the first.
    """
    wanted, known = instead or tx.get_single(Settings).system, every(tx)
    return next((system for system in known if system.name == wanted), known[0])


def ask_if_anothers(tx: Transaction, typed: str, command: Callable[[str], Command]) -> None:
    """Ask which system a new sheet is for, if it reads as another's. `command` takes its name."""
    own = of_game(tx)
    if other := next((one for one in every(tx) if one is not own and one.recognises(typed)), None):
        choices = {f"Make it a {one.name} sheet": command(one.name) for one in (other, own)}
        raise Doubt(
            f"That looks like a {other.name} sheet, but this game plays {own.name}.", choices
        )


def of_sheet(tx: Transaction, sheet: S) -> GameSystem[S]:
    """Return the system that a sheet belongs to."""
    return next(system for system in every(tx) if system.sheet_type is type(sheet))
