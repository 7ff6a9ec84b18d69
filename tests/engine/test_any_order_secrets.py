"""Links, private threads, reveals, hidden sheets, imports and Forget me, in any order.

Whatever is typed in confidence says "zebra" and a number. It may be seen elsewhere only once it has
been revealed there.
"""

import re

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tests.engine.test_any_order import PICK, Playing
from tests.support.archives import export, forget, load

PLACE = st.sampled_from(["channel", "channel", "thread", "thread", "side", "split"])
GM = st.sampled_from(["gm", "second"])


class Secrets(Playing):
    def __init__(self):
        super().__init__()
        sim = self.sim
        sim.second, sim.will = sim.join("Second"), sim.join("Will")
        self.places = {
            "channel": sim.channel,
            "side": sim.new_channel("side"),
            "thread": sim.thread(sim.gm, sim.second, sim.will, private=True),
            "split": sim.thread(sim.gm, sim.second, sim.will, private=True),
        }
        self.count, self.told_to_all, self.second_is_gm, self.logged = 0, set(), True, 0
        self.act("gm", "channel", "gm add", who=sim.second)
        self.act("gm", "split", "game split")
        self.act("will", "channel", "character set", name="Fox", skills="Will +2")
        self.act("gm", "channel", "conflict start")
        self.file = self.do(export(sim.gm))

    def player(self, who, place):
        return getattr(self.sim, who).at(self.places[place])

    def act(self, who, place, name, /, **options):
        return self.do(self.player(who, place)(name, **options))

    def confidence(self):
        self.count += 1
        return f"zebra{self.count}x"

    def log(self):
        query = "SELECT number, root, line || fact FROM entries WHERE game = 1 ORDER BY number"
        return self.sim.sql(query)

    @rule(who=GM | st.just("will"), place=PLACE, command=st.sampled_from(["oracle", "note"]))
    def confide(self, who, place, command):
        words = {"question" if command == "oracle" else "text": self.confidence()}
        self.act(who, place, command, secret=place in ("channel", "side"), **words)

    @rule(who=GM, place=PLACE)
    def keep_a_note_on_the_list(self, who, place):
        self.act("gm", "channel", "list add", kind="Characters", name="Mira")
        note = {"note": self.confidence(), "secret": place in ("channel", "side")}
        self.act(who, place, "list add", kind="Characters", name="Mira", **note)
        self.act(who, "channel", "list roll", kind="Characters")
        self.act(who, "channel", "character show", name="Mira")

    @rule(place=PLACE)
    def play_openly(self, place):
        self.act("will", place, "points concede")
        self.act("gm", place, "roll4df", skill="2", note="Will he yield", vs=self.sim.will)

    @rule(who=GM, place=PLACE, back=st.integers(0, 5))
    def reveal(self, who, place, back):
        log = self.log()
        number, root, _ = log[max(len(log) - 1 - back, 0)]
        self.act(who, place, "entry reveal", number=number)
        if place in ("channel", "side") and len(self.log()) > len(log):
            self.told_to_all |= {w for _, r, words in log if r == root for w in zebras(words)}

    @rule(who=GM, place=PLACE, back=st.integers(0, 5))
    def void(self, who, place, back):
        reason = self.confidence() if place in ("thread", "split") else "A slip"
        number = len(self.log()) - back
        # Voiding these would change what the other rules take for granted.
        if number > 1 and "gm_change" not in self.log()[number - 1][2]:
            self.act(who, place, "entry void", number=number, reason=reason)

    @rule(who=GM, place=PLACE, step=st.sampled_from(["show", "hide", "roll", "hurt", "remove"]))
    def hidden_sheet(self, who, place, step):
        name = f"Shade {self.count // 8}"
        if step == "hide":
            self.act(who, place, "character set", name=name)
            self.act(who, place, "character set", name=name, hidden=True)
            self.act(who, place, "character set", name=name, hidden=True, notes=self.confidence())
        elif step == "roll":
            self.act(who, place, "roll4df", skill="2", character=name, target="Fox")
        elif step == "hurt":
            self.act(who, place, "character stress", name=name, shifts=1)
        else:
            self.act(who, place, f"character {step}", name=name)

    @rule(place=st.sampled_from(["side", "split"]), pick=PICK)
    def link_or_unlink(self, place, pick):
        gm = self.player("gm", place)
        asked = self.do(
            gm("game link", channel=self.sim.channel) if pick % 3 else gm("game unlink")
        )
        if "Link this channel" in asked.buttons:
            self.do(gm.press(asked, "Link this channel"))

    @rule(place=PLACE)
    def import_a_file(self, place):
        self.do(load(self.player("gm", place), self.file))

    @rule()
    def remove_the_second_gm(self):
        self.act("gm", "channel", "gm remove", who=self.sim.second)
        self.second_is_gm = False

    @rule()
    def forget_will(self):
        questions = sum("Will he yield" in words for *_, words in self.log())
        self.do(forget(self.sim.will))
        assert sum("Will he yield" in words for *_, words in self.log()) == questions
        assert not [row for row in self.log() if re.search(r"Against: Will|Will concedes", row[2])]

    @invariant()
    def the_campaign_loses_no_entry(self):
        before, self.logged = self.logged, len(self.log())
        assert self.logged >= before and not self.errors

    @invariant()
    def the_channels_show_nothing_confided(self):
        for place in ("channel", "side"):
            posted = self.sim.env.backend.messages.get(self.places[place].id, {}).values()
            shown = str([(each.content, each.embeds) for each in posted if not each.flags & 64])
            assert zebras(shown) <= self.told_to_all

    async def check_the_end(self):
        assert zebras((await export(self.sim.rogue)).decode()) <= self.told_to_all
        sheets = "SELECT number FROM entries WHERE game = 1 AND changes LIKE '%zebra%'"
        sheets += " AND kind != 'List'"
        for (number,) in () if self.second_is_gm else self.sim.sql(sheets):
            assert not zebras((await self.sim.second("entry show", number=number)).text)


def zebras(words):
    return set(re.findall(r"zebra\d+x", words))


TestSecrets = Secrets.TestCase
TestSecrets.settings = settings(max_examples=8, stateful_step_count=40, phases=[Phase.generate])
