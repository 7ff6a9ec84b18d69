"""Rolls, fights, choices, voids, repeated clicks and restarts in any order, through the cogs."""

import asyncio
import json
import logging
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.host.demo import CAST
from tests.support.sim import running

WHO = st.sampled_from(["gm", "rogue", "scholar"])
PICK = st.integers(0, 30)
ACTIONS = ["Overcome", "Create an advantage", "Attack"]
NAMES = st.sampled_from(["Fox", "Owl", "Warden", "Thugs", "Rat"])


class Playing(RuleBasedStateMachine):
    """A simulator for each run of the rules, and the errors that it logs."""

    def __init__(self):
        super().__init__()
        self.runner, self.stack, self.errors = asyncio.Runner(), AsyncExitStack(), []
        self.watch = logging.Handler(logging.ERROR)
        self.watch.emit = self.errors.append
        logging.getLogger().addHandler(self.watch)
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.sim = self.do(self.stack.enter_async_context(running(Path(folder, "fatebot.db"))))

    def do(self, coroutine):
        return self.runner.run(coroutine)

    def teardown(self):
        try:
            self.do(self.check_the_end())
        finally:
            logging.getLogger().removeHandler(self.watch)
            self.do(self.stack.aclose())
            self.runner.close()


class Table(Playing):
    def __init__(self):
        super().__init__()
        self.cards, self.clicks = [], []
        for who, sheet in CAST:
            self.command(who.lower(), "character set", **sheet)
        self.command("gm", "conflict start")

    async def check_the_end(self):
        """The game imports as it stands."""
        gm = self.sim.gm
        (file,) = await (await gm("game export", format="JSON", secrets=True)).files()
        assert "Imported" in (await gm.at(self.sim.new_channel())("game import", file=file)).text
        for query in ("SELECT root, user FROM waiting", "SELECT key, value FROM pieces"):
            here, there = (self.sim.sql(f"{query} WHERE game {side} 1") for side in "=>")
            assert sorted(here) == sorted(there)

    def command(self, who, name, /, **options):
        shown = self.do(getattr(self.sim, who)(name, **options))
        if shown.buttons or shown.menu:
            self.cards.append(shown)

    @rule(who=WHO, other=st.none() | WHO, action=st.sampled_from(ACTIONS), skill=st.integers(-1, 4))
    def roll(self, who, other, action, skill):
        against = {"vs": getattr(self.sim, other)} if other else {"diff": "1"}
        self.command(who, "roll4df", skill=str(skill), action=action, **against)

    @rule(who=WHO, name=NAMES, action=st.sampled_from(["Attack"] * 3 + ACTIONS), by=PICK)
    def aim(self, who, name, action, by):
        options = {"character": ["Warden", "Thugs"][by % 2]} if who == "gm" else {}
        self.command(who, "roll4df", skill=str(by % 8), target=name, action=action, **options)

    @rule(verb=st.sampled_from(["add", "next", "next", "remove"]), who=WHO, name=NAMES)
    def turns(self, verb, who, name):
        self.command(who, f"conflict {verb}", character=name)

    @rule(what=st.sampled_from(["conflict", "contest", "scene", "concede"]), who=WHO)
    def begin_or_end(self, what, who):
        if what == "concede":
            self.command(who, "points concede")
        elif what == "scene":
            self.command("gm", "scene end", control="Mixed")
            self.command("gm", "scene start", title="Next", test=False)
        else:
            self.command("gm", "conflict end")
            self.command("gm", "conflict start", kind=what.title())

    @precondition(lambda self: any(card.menu for card in self.cards))
    @rule(who=WHO, pick=PICK)
    def pick_next(self, who, pick):
        card = [card for card in self.cards if card.menu][-1]
        self.do(getattr(self.sim, who).pick(card, list(card.menu)[pick % len(card.menu)]))

    @rule(who=WHO, kind=st.sampled_from(["spend", "give", "compel", "refresh"]))
    def points(self, who, kind):
        player = {"player": getattr(self.sim, who)}
        options = {"give": player, "compel": player | {"text": "Trouble"}}.get(kind, {})
        self.command(who if kind == "spend" else "gm", f"points {kind}", **options)

    def open_cards(self):
        return [card for card in self.cards if card.buttons]

    @precondition(open_cards)
    @rule(pick=PICK, presses=st.lists(st.tuples(WHO | st.just("gm"), PICK), min_size=1, max_size=4))
    def press(self, pick, presses):
        card = self.open_cards()[-1 - pick % min(len(self.open_cards()), 3)]
        for who, choice in presses:
            if card.buttons:
                button = card.button_id(card.buttons[choice % len(card.buttons)])
                self.clicks.append((who, card, button, choice))
                self.click(*self.clicks[-1])

    @precondition(lambda self: self.clicks)
    @rule(pick=PICK)
    def press_again(self, pick):
        self.click(*self.clicks[-1 - pick % len(self.clicks)])

    def click(self, who, card, button, choice):
        player = getattr(self.sim, who)
        form = self.do(player.press_id(card, button))
        if not form.result.modal:
            return
        values = {"text": str(choice % 4)} if "text" in form.fields else {}
        if "harm" in form.fields:
            values["harm"] = form.options("harm")[choice % 4]
        if "aspect" in form.fields and choice % 2:
            values = {"aspect": form.options("aspect")[0], "effect": form.options("effect")[-1]}
        self.do(player.submit(form, **values))

    @rule(back=st.integers(0, 6))
    def void(self, back):
        self.command("gm", "entry void", number=len(self.sim.lines()) - back, reason="Oops")

    @rule()
    def restart(self):
        self.do(self.sim.restart(days=1))

    def entries(self):
        rows = self.sim.sql("SELECT root, void, kind, line, fact, changes FROM entries")
        return [(*row[:4], json.loads(row[4]), json.loads(row[5] or "[]")) for row in rows]

    @invariant()
    def points_are_what_the_log_accounts_for(self):
        every, standing, paid = Counter(), Counter(), Counter()
        for _, void, kind, _, fact, changes in self.entries():
            spent = 0
            for change in changes:
                if (change["after"] or {}).get("type") == "points":
                    player = int(change["after"]["player"]["id"])
                    moved = change["after"]["points"] - change["before"]["points"]
                    every[player] += moved
                    standing[player] += 0 if void or kind == "Void" else moved
                    spent -= min(moved, 0)
            if fact["type"] == "invoke":
                paid[spent == fact["paid"]] += 1
        for player in (self.sim.gm, self.sim.rogue, self.sim.scholar):
            assert 0 <= self.sim.points(player) == 3 + every[player.id] == 3 + standing[player.id]
        assert not paid[False]

    @invariant()
    def each_prompt_is_answered_at_most_once(self):
        answers = Counter(
            (root, "compel" if "the compel" in line else fact["type"])
            for root, void, _, line, fact, _ in self.entries()
            if not void and (fact["type"] in ("result", "defence") or "the compel" in line)
        )
        assert max(answers.values(), default=0) <= 1 and not self.errors

    @invariant()
    def a_turn_waits_on_whoever_is_up(self):
        state = {
            key: json.loads(value) for key, value in self.sim.sql("SELECT key, value FROM pieces")
        }
        conflict = state.get("conflict", {})
        fighters = {each["name"]: each for each in state.values() if each["type"] == "fighter"}
        assert conflict.get("origin") or not fighters
        if conflict.get("up"):
            due = self.sim.sql("SELECT user FROM waiting WHERE root = ?", conflict["origin"])
            assert due == [(fighters[conflict["up"]["name"]]["player"]["id"],)]


TestAnyOrder = Table.TestCase
# Shrinking a failure would take minutes.
TestAnyOrder.settings = settings(max_examples=10, stateful_step_count=40, phases=[Phase.generate])
