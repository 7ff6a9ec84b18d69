"""Plays at random with whatever commands, buttons and forms the bot has, so none is left out."""

import random

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.features.record.pinned_status import BURST_SECONDS

# These would end the game, move it or only read it.
LEFT_OUT = {"game export", "game import", "game erase", "game split", "game link", "game unlink"}
LEFT_OUT |= {"help", "odds", "stats", "history", "recap", "setup"}
# Options that take a sentence. Each gets one that says whose it is.
WORDS = {"question", "note", "notes", "reason", "summary"}
OFTEN = WORDS | {"target", "diff", "name", "character"}
NAMES = ["Zird", "Warden", "On fire", "Weather"]
TYPED = {
    "skill": ["Fight", "2", "-1"],
    "diff": ["0", "2"],
    "skills": ["Fight +3, Athletics +2, Physique +1"],
    "stunts": ["Dead eye +2: from cover"],
    "dice": ["2d6+1", "++0-", "4d6kh3"],
}
FILES = [b"Sun\nRain", b"2d6,Result\n2-6,Low\n7-12,High"]


class Monkey:
    def __init__(self, sim, seed, players):
        self.sim, self.luck, self.players = sim, random.Random(seed), players
        self.cards, self.thread = [], sim.thread(sim.gm, *players, private=True)
        self.commands = sorted(
            (
                each
                for each in sim.bot.tree.walk_commands()
                if isinstance(each, app_commands.Command) and each.qualified_name not in LEFT_OUT
            ),
            key=lambda each: each.qualified_name,
        )
        # Most stories begin with a check, and a void reaches states that nothing else does.
        self.commands += [e for e in self.commands if e.name in ("roll4df", "void", "set")] * 4

    async def seat(self):
        """A cast and a fight, without which half the commands have nothing to act on."""
        for player, name in zip([*self.players, self.sim.gm], NAMES, strict=False):
            await player("character set", name=name, skills=TYPED["skills"][0])
        await self.sim.gm("conflict start")

    async def play(self, entries):
        """Until there are this many more entries. Many moves are refused."""
        wanted = len(self.sim.lines()) + entries
        for _ in range(30 * entries):
            await edit_pinned_cards(self.sim)
            if len(self.sim.lines()) >= wanted:
                return
            player = self.luck.choice([self.sim.gm, self.sim.gm, *self.players])
            self.cards = [card for card in self.cards[-8:] if controls(card)]
            if self.cards and self.luck.random() < 0.45:
                shown = await self.press(player, self.luck.choice(self.cards))
            else:
                shown = await self.command(player)
            if shown.result.modal:
                shown = await player.submit(shown, **self.answers(player, shown))
            if shown.messages and not shown.private:
                self.cards.append(shown)
        raise AssertionError("nearly every move is refused")

    async def command(self, player):
        command, options = self.luck.choice(self.commands), {}
        for option in command.parameters:
            if option.required or self.luck.random() < (0.4 if option.name in OFTEN else 0.1):
                options[option.display_name] = self.value(player, command, option)
        if player is not self.sim.gm and self.luck.random() < 0.1:
            player = player.at(self.thread)
        # The GM stays one, or most commands would be refused from then on.
        if command.qualified_name == "gm remove" and options["who"] is self.sim.gm:
            options["who"] = self.players[0]
        return await player(command.qualified_name, **options)

    def value(self, player, command, option):
        name, pick = option.display_name, self.luck.choice
        if option.choices:
            return pick(option.choices).value
        if option.type is Type.boolean:
            return self.luck.random() < 0.6
        if option.type is Type.attachment:
            return "table.csv", pick(FILES)
        if option.type is Type.integer:
            if name == "number":
                return max(1, len(self.sim.lines()) - self.luck.randrange(6))
            return min(max(pick([1, 2, 3]), option.min_value or 0), option.max_value or 9)
        if option.type is not Type.string:
            return pick([self.sim.gm, *self.players])
        if name in WORDS or (name == "text" and command.name in ("note", "compel")):
            return f"{words_of(player)} {self.luck.randrange(99)}"
        return pick(TYPED.get(name, NAMES))

    async def press(self, player, card):
        control = self.luck.choice(controls(card))
        if "options" in control:
            value = self.luck.choice(control["options"])["value"]
            chosen = player.actor.select(card.message, [value], custom_id=control["custom_id"])
            return self.sim.saw(await chosen)
        return await player.press_id(card, control["custom_id"])

    def answers(self, player, form):
        answers = {}
        for name, field in form.fields.items():
            if "options" in field:
                answers[name] = self.luck.choice(field["options"])["value"]
            elif not field.get("value") and (field.get("required") or self.luck.random() < 0.3):
                answers[name] = self.luck.choice(TYPED.get(name, NAMES))[: field["max_length"]]
        return answers


def words_of(player):
    return f"Quoth{player.id % 9973}"


def controls(card):
    rows = card.message.components
    return [each for row in rows for each in row["components"] if not each.get("disabled")]


async def edit_pinned_cards(sim):
    """Let a pinned card's edit come now. Left to real time, it can race simcord's own timeout."""
    await sim.wait(BURST_SECONDS)
