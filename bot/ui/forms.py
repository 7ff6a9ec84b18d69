"""The forms that some buttons open, and what submitting each one does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot import limits, text
from bot.errors import Refusal
from bot.play import characters, checks, events, harm, invokes, questions, settling
from bot.play.contest import Contest
from bot.play.invokes import Payment
from bot.play.moves import Verb
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules import ladder
from bot.store import facts
from bot.store.facts import Harm
from bot.ui import ids, reply

Values = Mapping[str, str]
_PLUS_TWO, _REROLL = "+2", "Reroll"


@dataclass(frozen=True)
class Field:
    """A text box, or a menu if it has options. An option is a value, a label and a description."""

    id: str
    label: str
    hint: str = ""
    default: str = ""
    required: bool = False
    limit: int = limits.NAME
    options: tuple[tuple[str, str, str], ...] = ()

    def build(self) -> discord.ui.Label[Any]:
        item: discord.ui.Item[Any]
        if self.options:
            options = [
                discord.SelectOption(
                    value=value,
                    label=label,
                    description=text.clip(about, reply.LABEL) or None,
                    default=value == self.default,
                )
                for value, label, about in self.options[: reply.OPTIONS]
            ]
            item = discord.ui.Select(custom_id=self.id, options=options, required=self.required)
        else:
            long = self.limit > limits.NAME
            item = discord.ui.TextInput(
                custom_id=self.id,
                default=text.clip(self.default, self.limit) or None,
                required=self.required,
                max_length=self.limit,
                style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
            )
        hint = text.clip(self.hint, reply.LABEL) or None
        return discord.ui.Label(text=self.label, description=hint, component=item)


@dataclass(frozen=True)
class Form:
    """A modal, before it is sent."""

    title: str
    id: str
    fields: list[Field]

    def build(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self.title, custom_id=self.id)
        for field in self.fields:
            modal.add_item(field.build())
        # Submissions are routed by id, so that a form left open outlives a restart.
        modal.stop()
        return modal


def open_form(turn: Turn, story: Story, verb: Verb) -> Form:
    title, fields, _ = FORMS[verb]
    return Form(f"{title} (#{story.root.number})", ids.for_move(story, verb), fields(turn, story))


def submit(turn: Turn, story: Story, verb: Verb, values: Values) -> Story:
    return FORMS[verb][2](turn, story, values)


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """Each field's text or chosen option."""
    parts = [label["component"] for label in data["components"] if "component" in label]
    return {p["custom_id"]: p.get("value") or next(iter(p.get("values") or ()), "") for p in parts}


def _menu(*labels: str) -> tuple[tuple[str, str, str], ...]:
    return tuple((str(label), str(label), "") for label in labels)


def _long(label: str, hint: str, default: str = "") -> list[Field]:
    return [Field("text", label, hint, default, required=True, limit=limits.TEXT)]


def _cost_fields(turn: Turn, story: Story) -> list[Field]:
    cost = story.last(facts.Cost)
    return _long("What does it cost?", "The GM has the last word.", cost.text if cost else "")


def _invoke_fields(turn: Turn, story: Story) -> list[Field]:
    menu = invokes.menu(turn, story)
    known = tuple((name, name, source) for name, source in menu.aspects.items())
    held = f"{text.count(menu.points, 'fate point')} left for {next(iter(menu.sides.values()))}"
    sides = tuple((str(index), name, "") for index, name in menu.sides.items())
    return [
        *([Field("aspect", "Aspect", options=known)] if known else []),
        Field("text", "Or type an aspect" if known else "Aspect", required=not known),
        Field("effect", "Effect", "", _PLUS_TWO, True, options=_menu(_PLUS_TWO, _REROLL)),
        Field("pay", "Pay with", held, Payment.EITHER.value, True, options=_menu(*Payment)),
        *([Field("side", "For", "", sides[0][0], True, options=sides)] if len(sides) > 1 else []),
    ]


def _invoke(turn: Turn, story: Story, values: Values) -> Story:
    picked, typed = values.get("aspect", ""), text.one_line(values.get("text", ""))
    if bool(picked) == bool(typed) and text.fold(picked or "-") != text.fold(typed):
        raise Refusal("Either pick an aspect or type one. Press Invoke again.")
    return invokes.invoke(
        turn,
        story,
        picked or typed,
        reroll=values.get("effect") == _REROLL,
        payment=Payment(values.get("pay") or Payment.EITHER),
        index=int(values["side"]) if values.get("side") else None,
    )


def _roll_fields(turn: Turn, story: Story) -> list[Field]:
    asked, contest = story.root.fact, Contest.of(story)
    player = asked.player if isinstance(asked, facts.Request) else None
    player = player or (contest and contest.check.opponent) or turn.person
    own = characters.owned(turn, player)
    skills = ", ".join(dict.fromkeys(skill for each in own for skill in each.skills))
    hint = f"A rating such as Good or +3{', or ' + skills if skills else ''}"
    if isinstance(asked, facts.Request):
        hint = f"Give your rating in {asked.skill}, such as Good or +3"
    return [
        Field("text", "Skill", hint, required=True),
        Field("modifier", "Modifier", "Optional, such as +1"),
        Field("character", "Character", "Optional: one of yours, or an NPC for a GM"),
        Field("dice", "Your own dice", "Optional, such as + - 0 0. Leave it empty and I'll roll"),
    ]


def _attempt(values: Values) -> checks.Attempt:
    given = {key: text.one_line(value) for key, value in values.items()}
    modifier = ladder.read(given.get("modifier") or "0")
    if modifier is None:
        raise Refusal("The modifier should be a number, such as +1 or -2.")
    return checks.Attempt(given["text"], modifier, given.get("dice"), given.get("character"))


def _apply_fields(turn: Turn, story: Story) -> list[Field]:
    blow = harm.blow(turn, story)
    harms = _menu(*(each for each in Harm if each is not Harm.STORY))
    size = f"{text.count(blow.shifts, 'shift')} to absorb" if blow.is_hit else ""
    shifts = Field("shifts", "Shifts of stress", "For stress only", str(blow.shifts))
    return [
        Field("harm", "Take it as", size, required=True, options=harms),
        Field("character", "Character", "For stress or a consequence", blow.character),
        Field("text", "Wording", "For a consequence, aspect or boost", blow.wording),
        *([] if blow.is_hit else [shifts]),
    ]


def _apply(turn: Turn, story: Story, values: Values) -> Story:
    given = {key: text.one_line(value) for key, value in values.items()}
    shifts = ladder.read(given["shifts"]) if given.get("shifts") else None
    if given.get("shifts") and shifts is None:
        raise Refusal("Shifts of stress should be a number, such as 2.")
    character, wording = given.get("character", ""), given.get("text", "")
    return harm.apply(turn, story, Harm(given["harm"]), character, wording, shifts)


FORMS: dict[
    Verb, tuple[str, Callable[[Turn, Story], list[Field]], Callable[[Turn, Story, Values], Story]]
] = {
    Verb.INVOKE: ("Invoke", _invoke_fields, _invoke),
    Verb.APPLY: ("Apply", _apply_fields, _apply),
    Verb.DEFEND: (
        "Defend",
        _roll_fields,
        lambda turn, story, values: checks.defend(turn, story, _attempt(values)),
    ),
    Verb.ROLL: (
        "Roll",
        _roll_fields,
        lambda turn, story, values: checks.roll_requested(turn, story, _attempt(values)),
    ),
    Verb.COST: (
        "Name the cost",
        _cost_fields,
        lambda turn, story, values: settling.name_cost(turn, story, values["text"]),
    ),
    Verb.CANON: (
        "Check canon",
        lambda *_: _long(
            "How does it happen?", "Keep it as strong as the answer, and true to canon."
        ),
        lambda turn, story, values: questions.check_canon(turn, story, values["text"]),
    ),
    Verb.ADD_NPC: (
        "Add the NPC",
        lambda *_: [Field("text", "Name", "Everyone can see the Characters list.", required=True)],
        lambda turn, story, values: events.add_npc(turn, story, values["text"]),
    ),
}
