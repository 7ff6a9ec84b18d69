"""Rolls, invokes, choices, voids, repeated clicks and restarts in any order, through the cogs."""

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

from tests.sim import running

WHO = st.sampled_from(["gm", "rogue", "scholar"])
PICK = st.integers(0, 30)
ACTIONS = ["Overcome", "Create an advantage", "Attack"]
HARMS = ["Physical stress", "A consequence", "A boost for the opposition"]


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack, self.errors = asyncio.Runner(), AsyncExitStack(), []
        self.watch = logging.Handler(logging.ERROR)
        self.watch.emit = self.errors.append
        logging.getLogger().addHandler(self.watch)
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.sim = self.do(self.stack.enter_async_context(running(Path(folder, "fatebot.db"))))
        self.cards, self.clicks = [], []
        for name in ("gm", "rogue", "scholar"):
            self.do(getattr(self.sim, name)("character set", name=name))

    def do(self, coroutine):
        return self.runner.run(coroutine)

    def teardown(self):
        logging.getLogger().removeHandler(self.watch)
        self.do(self.stack.aclose())
        self.runner.close()

    def command(self, who, name, **options):
        shown = self.do(getattr(self.sim, who)(name, **options))
        if shown.buttons:
            self.cards.append(shown)

    @rule(who=WHO, other=st.none() | WHO, action=st.sampled_from(ACTIONS), skill=st.integers(-1, 4))
    def roll(self, who, other, action, skill):
        against = {"vs": getattr(self.sim, other)} if other else {"diff": "1"}
        self.command(who, "roll4df", skill=str(skill), action=action, **against)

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
        card = self.open_cards()[pick % len(self.open_cards())]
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
        values = {"text": str(choice % 4)}
        if "harm" in form.fields:
            values["harm"] = HARMS[choice % 3]
        if "aspect" in form.fields and choice % 2:
            values = {"aspect": form.options("aspect")[0], "effect": "Reroll"}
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
                    spent -= moved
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


TestAnyOrder = Table.TestCase
# Shrinking a failure would take minutes.
TestAnyOrder.settings = settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
