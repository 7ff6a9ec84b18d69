"""Record a release's fixtures, from that release's own code: python -m tests.tools.record_release

The game holds every kind of prompt, open at every stage. Each click and form is held back, and
then replayed in order on the saved database, to record what the release did with it.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from importlib import metadata
from pathlib import Path

from tests.release.released import Release, all_pending, effect, exported, seat
from tests.support import campaign, posts
from tests.support.sim import running

RELEASE = Release(metadata.version("fatebot"))
FOLDER = RELEASE.folder


class Recorder:
    def __init__(self, sim):
        self.sim, self.people, self.posted = sim, seat(sim), {}

    async def _keep(self, name, player, action):
        """Note what Discord would send, and hold it back, so that the prompt stays open."""
        async with self.sim.at_once() as held:
            await action
            payload = held.pop()
        assert name not in self.posted
        message = payload.get("message")
        self.posted[name] = {
            "by": next(key for key, each in self.people.items() if each is player),
            "type": payload["type"],
            "data": payload["data"],
            "message": message
            and {key: message[key] for key in ("content", "embeds", "components", "flags")},
        }

    async def button(self, name, player, shown, label):
        await self._keep(name, player, player.press(shown, label))

    async def menu(self, name, player, shown, label):
        await self._keep(name, player, player.pick(shown, label))

    async def command_form(self, name, player, form, /, **values):
        await self._keep(name, player, player.submit(form, **values))

    async def form(self, name, player, shown, label, /, **values):
        await self.button(f"{name} button", player, shown, label)
        form = await player.press(shown, label)
        await self._keep(f"{name} form", player, player.submit(form, **values))


async def overcomes(r, gm, rogue):
    async def check(dice, *presses):
        shown = await rogue("roll4df", skill="Fair", diff="Fair", dice=dice, note="Climb")
        for label in presses:
            await rogue.press(shown, label)
        return shown

    async def named(by):
        shown = await check("--00", "Succeed at a serious cost")
        await by.fill(shown, "Name the cost", text="A torn sleeve")
        return shown

    await r.button("fail", rogue, await check("--00"), "Fail")
    await r.button("serious", rogue, await check("--00"), "Succeed at a serious cost")
    await r.button("minor", rogue, await check("0000"), "Succeed at a minor cost")
    await r.button("lesser", rogue, await check("0000"), "Take a lesser result")
    await r.button("accept a boost", rogue, await check("+++0"), "Accept")
    await r.form("invoke", rogue, await check("-000"), "Invoke", aspect="Quick blade")
    reroll = {"text": "Slick tiles", "effect": "Reroll", "pay": "A fate point"}
    await r.form("reroll", rogue, await check("----"), "Invoke", **reroll)
    await rogue.fill(await check("----"), "Invoke", **reroll)
    for by, name in ((rogue, "player's cost"), (gm, "cost")):
        shown = await check("--00", "Succeed at a serious cost")
        await r.form(name, by, shown, "Name the cost", text="The rope frays")
    await r.form("cost as stress", gm, await named(rogue), "Apply the cost", harm="Mental stress")
    await r.form(
        "cost as aspect", rogue, await named(gm), "Apply the cost", harm="A negative aspect"
    )
    unnamed = await check("--00", "Succeed at a serious cost")
    await r.button("leave a cost", gm, unnamed, "Leave as story")
    await r.form("change a cost", gm, await named(rogue), "Change the cost", text="A lost boot")
    await gm.fill(await named(gm), "Apply the cost", harm="A boost for the opposition")
    unopposed = await rogue("roll4df", skill="Athletics", note="No difficulty")
    await r.form("difficulty", gm, unopposed, "Set difficulty (GM)", text="Fair")
    shared = await rogue("roll4df", skill="Fair", diff="Fair", dice="+000", aspect="Deep shadow")
    await rogue.press(shared, "Accept")
    await r.button("share", rogue, shared, "Keep my invokes to myself")
    advantage = await rogue("roll4df", skill="Fair", diff="Fair", dice="+000", aspect="High ground")
    await r.button("accept an advantage", rogue, advantage, "Accept")
    failed = await rogue("roll4df", skill="Fair", diff="Fair", dice="--00", aspect="Loose rail")
    await r.button("create for the opponent", rogue, failed, "Create it for the opponent")


async def fights(r, gm, rogue, scholar):
    async def attack(stage, dice="++00", action="Attack"):
        shown = await rogue("roll4df", skill="Fight", action=action, vs=scholar, dice=dice)
        if stage > 0:
            await scholar.fill(shown, "Defend", text="Good", dice="0000")
        for player in (rogue, scholar)[: max(stage - 1, 0)]:
            await player.press(shown, "Accept")
        return shown

    typed = {"text": "Lore", "modifier": "+1", "character": "Owl", "dice": "+ 0 0 0"}
    await r.form("defend", scholar, await attack(0), "Defend", **typed)
    await r.button("accept first", scholar, await attack(1), "Accept")
    await r.button("accept second", scholar, await attack(2), "Accept")
    await r.button("settle", gm, await attack(1), "Settle (GM)")
    await r.button("trade", rogue, await attack(1, "+++0"), "Trade a shift for a boost")
    await r.form("invoke for a side", gm, await attack(1), "Invoke", text="Dim light", side="1")
    await r.form("hit as stress", scholar, await attack(3), "Apply the hit", harm="Physical stress")
    consequence = {"harm": "A consequence", "text": "Bruised wing"}
    await r.form("hit as consequence", scholar, await attack(3), "Apply the hit", **consequence)
    await r.button("leave a hit", gm, await attack(3), "Leave as story")
    await r.button("opposed choice", rogue, await attack(3, "--00", "Overcome"), "Fail")
    for accept in (False, True):
        unopposed = await rogue("roll4df", skill="Fight", action="Attack", diff="Fair", dice="0000")
        if accept:
            await rogue.press(unopposed, "Accept")
    await gm("character set", name="Ogre", skills="Athletics +0")
    partly = await rogue("roll4df", skill="Fight", action="Attack", vs=gm, dice="++00")
    await gm.fill(partly, "Defend", text="Athletics", character="Ogre", dice="0000")
    await gm.press(partly, "Settle (GM)")
    await gm.fill(partly, "Apply the hit", harm="Physical stress")


async def conflict(r, gm, rogue, scholar):
    async def hit(target, defend=True):
        await gm("character set", name=target, skills="Athletics +0", owner=scholar)
        shown = await rogue("roll4df", skill="2", character="Fox", target=target, dice="0000")
        if defend:
            await scholar.fill(shown, "Defend another way", text="Athletics", dice="0000")
        return shown

    await r.button("parry", scholar, await hit("Hare", False), "Defend with Athletics (+0)")
    await r.button("stress", scholar, await hit("Mole"), "Physical stress: box 2")
    await r.form("consequence", scholar, await hit("Newt"), "Mild (2)", text="Grazed")
    await r.button("taken out", scholar, await hit("Toad"), "Taken out")
    mook = await hit("Vole")
    await gm("character set", name="Vole", mook="Good")
    await r.button("strike", gm, await gm("entry show", number=mook.number), "Take the hit")
    await gm("character set", name="Thugs", mook="Fair", mob=3)
    await gm("character stress", name="Thugs", shifts=2)
    await gm("character set", name="Shade", skills="Zebracraft +5", notes="Zebra", hidden=True)
    hidden = await rogue("roll4df", skill="Fight", character="Fox", target="Shade", dice="0000")
    await r.button("parry unseen", gm, hidden, "Defend with their best")
    climb = await rogue("roll4df", skill="1", character="Fox", diff="Superb", dice="0000")
    ally = (await scholar.press(climb, "Help +1")).fields["ally"]["options"][0]["value"]
    await r.form("ally", scholar, climb, "Help +1", ally=ally)
    card = await gm("conflict start", title="The stairs")
    await gm("conflict add", character="Rat")
    nameless = await gm("roll4df", skill="2", character="Warden", target="Rat", dice="0000")
    await gm.fill(nameless, "Defend another way", text="1", dice="0000")
    await r.button("scratch", gm, nameless, "Stress: 1 shift")
    await r.menu("first turn", gm, await gm("entry show", number=card.number), "Fox")


async def sheets(r, gm, rogue):
    await gm("character set", name="Clerk", skills="Lore +1", notes="Ink and quills. " * 200)
    sheet = await gm("character show", name="Clerk")
    await r.button("sheet page", gm, sheet, "Next")
    await r.form("edit", gm, sheet, "Edit", notes="A ledger")
    await r.button("bring back", gm, await gm("character show", name="Thugs"), "Bring back")
    await gm("character set", name="Cook", skills="Crafts +1")
    await r.button("undo", gm, await gm("character set", name="Cook", skills="Will +1"), "Undo")
    await gm("character set", name="Smith", skills="Crafts +1")
    replaced = await gm("character set", name="Smith", skills="Will +1")
    await r.button("keep the others", gm, replaced, "Keep the others")
    pasted = "Skills: Lore +2\n\nShe never forgets a face, and says so."
    saved = await gm.submit(await gm("character edit", name="Scribe"), sheet=pasted)
    await r.menu("move a line", gm, saved, next(iter(saved.menu)))
    new = await rogue("character edit", name="Kit")
    await r.command_form("new sheet", rogue, new, sheet="Skills: Stealth +2")


async def vampires(r, gm, rogue, scholar):
    async def wound():
        return await gm("v20", pool="2", dice="7 7", target="Mara", damage=True, harm="Bashing")

    await gm("game set", system="V20")
    traits = "Stamina 2, Wits 3, Willpower 6, Blood 9/12"
    await rogue("character set", name="Mara", skills=traits, notes="Clan: Gangrel")
    # The release lets a vampire take Fate's harm, and a new character take a former name.
    await rogue("character stress", name="Mara", shifts=1)
    await rogue("character consequence", name="Mara", text="Singed")
    await gm("character set", name="Ghoul", skills="Stamina 3, Blood 3/5")
    await gm("character set", name="Ghoul", rename="Anton")
    await gm("character set", name="Ghoul", skills="Stamina 1, Blood 2/2")
    for label in ("Roll again", "With Willpower", "Give up"):
        extended = await rogue("v20", pool="Wits", need=30, dice="7 7 2", character="Mara")
        await r.button(label.lower(), rogue, extended, label)
    resisted = await gm("v20", pool="2", dice="7 7", vs=scholar)
    await r.form("resist", scholar, resisted, "Resist", text="2", dice="7 2")
    await r.button("soak", rogue, await wound(), "Soak")
    await r.form("own soak", rogue, await wound(), "Soak another way", text="1", dice="2")
    await r.button("no soak", rogue, await wound(), "Take it all")
    await r.button("pool request", rogue, await gm("request", skill="Wits", player=rogue), "Roll")
    await r.form("health", gm, await gm("character show", name="Anton"), "Health", LETHAL="2")
    blood = await gm("counter", name="Blood", value="-1", character="Anton")
    await r.button("a sheet's counter", gm, blood, "−1")
    await r.button("counter", gm, await gm("counter", name="Alarm", value="1", max=4), "+1")
    await gm("counter", name="Zebra doom", value="2", secret=True)
    await r.button("held", gm, await gm("counter", name="Alarum", value="3"), "Use Alarm")
    await r.button("held and cancelled", gm, await gm("counter", name="Alar", value="3"), "Cancel")
    await gm("game set", system="Fate")


async def items(r, gm):
    await gm("list add", kind="Threads", name="The heir", note="A zebra", secret=True)
    await gm("list add", kind="Threads", name="The storm", note="It gathers")
    threads = await gm("list show", kind="Threads")
    await r.menu("item", gm, threads, "The storm")
    heir, storm = await gm.pick(threads, "The heir"), await gm.pick(threads, "The storm")
    await r.form("edit an item", gm, heir, "Edit", name="The lost heir", note="Last seen at sea")
    await r.form("resolve", gm, storm, "Resolve", text="It blew over")


async def scene_end(r, gm):
    """Play in the split thread, since the end of a scene would close the main game's prompts."""
    await gm("scene start", title="Aside")
    await gm("aspect add", name="Fog")
    ended = await gm("scene end", control="Mixed")
    await r.form("update lists", gm, ended, "Update lists", text_threads="Find the way")
    await r.menu("clear", gm, ended, "Fog")
    await r.form("next scene", gm, ended, "Next scene", text="Onward")
    await gm("game set", coop=True)
    question = await gm("oracle", question="Is it far")
    await r.form("ask another", gm, question, "Ask another", text="Is it dark")
    await r.button("meaning", gm, question, "Meaning")


async def notes(r, gm, rogue):
    note = await rogue("note", text="The door **groans**.", as_="Fox")
    await r.form("correct", rogue, note, "Correct", text="The door sighs.")
    await r.form("remove", rogue, await rogue("note", text="A slip"), "Remove")
    await r.command_form("note", rogue, await rogue("note"), text="Two\nlines")
    await posts.add(gm, await posts.post(rogue, "I creep in."))
    await posts.add(gm, await posts.proxy_post(r.sim, "Owl", "I follow."))
    await rogue("v20", pool="5", specialty=True)
    await rogue("roll", dice="4d6kh3+1dF")


async def uploads(r, gm):
    async def asked(name, count):
        page = "".join(f"# Part {n}\n\n1. Sun {n}\n2. Rain {n}\n\n" for n in range(count))
        return await gm("table upload", name=name, file=("tables.md", page.encode()))

    await r.button("save one", gm, await asked("One", 2), "Save")
    await r.button("save all", gm, await asked("All", 2), "Save all 2")
    await r.button("cancel upload", gm, await asked("None", 2), "Cancel")
    many = await asked("Many", 12)
    await r.menu("pick a table", gm, many, list(many.menu)[2])
    await gm("table upload", name="Twice", file=("twice.txt", b"One\nTwo"))
    again = await gm("table upload", name="Twice", file=("twice.txt", b"Three\nFour"))
    await r.button("undo an upload", gm, again, "Undo")


async def channels(r, gm):
    linked, spare = (r.people[f"gm in the {which} channel"] for which in ("linked", "spare"))
    await linked.press(await linked("game link", channel=gm.channel), "Link this channel")
    await linked("oracle", question="Is it linked")
    asked = await spare("game link", channel=gm.channel)
    await r.button("cancel link", spare, asked, "Cancel")
    await r.button("link", spare, asked, "Link this channel")
    await r.button("unlink", gm, await gm("game unlink"), "Unlink #dice")


async def offers(r, gm, scholar):
    await r.button("roll", scholar, await gm("request", player=scholar, skill="Lore"), "Roll")
    unknown = await gm("request", player=scholar, skill="Sailing", diff="Fair")
    with_dice = "Roll with a stunt or my dice"
    await r.form("own roll", scholar, unknown, with_dice, text="Good", dice="+ + 0 0")
    party = await gm("request", skill="Good", diff="Fair")
    await r.button("party roll", scholar, party, "Roll")
    await r.form("roll for another", gm, party, "Roll", player=str(r.sim.rogue.id))
    for label in ("Approve", "Decline"):
        proposed = await scholar("points compel", player=scholar, text="Proposed")
        await r.button(label.lower(), gm, proposed, label)
    rolled = await gm("request", player=scholar, skill="Lore", diff="Legendary")
    r.sim.dice.next("0000")
    await scholar.press(rolled, "Roll")
    for name, label in (("yield", "Accept"), ("refuse", "Refuse")):
        await scholar.press(await gm("points compel", player=scholar, text="Answered"), label)
        await r.button(name, scholar, await gm("points compel", player=scholar, text="Open"), label)


async def oracles(r, gm, rogue):
    async def event(*faces):
        r.sim.dice.next(*faces)
        return await gm("event")

    await gm.fill(await event(30), "Add the NPC", text="Ferryman")
    await r.form("npc", gm, await event(30), "Add the NPC", text="Lamplighter")
    await gm.press(await event(54, 1), "Close the thread")
    await gm("list add", kind="Threads", name="Pay the debt")
    await r.button("close", gm, await event(54, 1), "Close the thread")
    r.sim.dice.next(30)
    await rogue("fate", question="Is anyone there", d100=22)
    await rogue("fate", question="Is it guarded", d100=100)
    question = await rogue("fate", question="Is it unlocked", d100=1)
    await r.button("fits", gm, question, "Fits canon")
    await r.form("means", gm, await event(1), "Narrate it", text="A bell tolls")


async def secrets_and_voids(r, gm, rogue):
    for name in ("Zebra trap", "Zebra snare"):
        hidden = await rogue("roll4df", skill="4", diff="0", dice="0000", aspect=name, secret=True)
        await rogue.press(hidden, "Accept")
    await rogue("aspect remove", name="Zebra trap")
    hidden = await rogue("roll4df", skill="0", diff="2", dice="0000", note="Zebra", secret=True)
    await r.button("secret", rogue, hidden, "Fail")
    player = r.people["rogue in the private thread"]
    hidden = await player("roll4df", skill="0", diff="2", dice="0000", note="Zebra")
    await r.button("private thread", player, hidden, "Fail")
    for step in (0, 1):
        shown = await rogue("roll4df", skill="0", diff="4", dice="0000", note="Voided")
        await rogue.fill(shown, "Invoke", aspect="Quick blade")
        await gm("entry void", number=len(r.sim.lines()) - step, reason="A slip")


async def bookkeeping(gm, rogue, scholar):
    await gm("game set", ruleset="Mythic 2e")
    await gm("game set", ruleset="House")
    await gm("chaos up", reason="A storm")
    await gm("chaos set", value=6)
    await rogue("points spend", reason="A handy rope")
    await scholar("points concede")
    await gm("character stress", name="Warden", boxes=4)
    await gm("character consequence", name="Warden", text="Broken arm", slot="Severe")
    await gm("character set", name="Extra")
    await gm("character remove", name="Extra")
    await gm("aspect add", name="On fire", free_invokes=2)
    await gm("aspect add", name="Off balance", boost=True)
    await gm("table upload", name="Spare", file=("spare.txt", b"One\nTwo"))
    await gm("table roll", name="Spare")
    await gm("table remove", name="Spare")
    await gm("list roll", kind="Threads")


async def pages(r, gm, rogue):
    await r.button("history", rogue, await rogue("history"), "Older")
    narrowed = await rogue("history", kind="Check", player=rogue, scene="2", private=True)
    await rogue.press(narrowed, "Older")
    await r.button("narrowed history", rogue, narrowed, "Newer")
    await r.button("search", rogue, await rogue("history", search="climb"), "Older")
    pending = await rogue("pending")
    await r.button("pending", rogue, pending, "Next")
    await r.button("open", rogue, pending, pending.buttons[0])
    for number in range(26):
        await gm("list add", kind="Characters", name=f"Villager {number:02}")
    await r.button("page", rogue, await rogue("list show", kind="Characters"), "Next")
    await r.button("long search", rogue, await rogue("history", search="climb " * 20), "Older")
    await r.button("recap", rogue, await rogue("recap", scene="2"), "Next")
    status = await gm("status")
    await r.button("status", gm, status, "Refresh")
    await r.button("nudge", gm, status, "Nudge")
    await r.menu("help", rogue, await rogue("help"), "Ladder")
    pending = await gm("pending")
    await r.button("piles", gm, pending, "Dismiss…")
    await gm.press(pending, "Dismiss…")
    await r.button("dismiss", gm, pending, next(b for b in pending.buttons if "canon" in b))


async def endings(r, rogue):
    in_thread = r.people["scholar in the split thread"]
    erase = await in_thread("game erase")
    await r.button("keep", in_thread, erase, "Keep it")
    privacy = await rogue("help", topic="Privacy")
    await r.button("forget", rogue, privacy, "Forget me")
    await r.button(
        "forgotten", rogue, await rogue.press(privacy, "Forget me"), "Forget me for good"
    )
    await r.button("erase", in_thread, erase, "Erase this game")


async def record(path):
    async with running(path) as sim:
        r = Recorder(sim)
        gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
        await campaign.play(sim)
        for player in (rogue, scholar):
            await gm("points give", player=player, amount=10)
        await overcomes(r, gm, rogue)
        await fights(r, gm, rogue, scholar)
        await offers(r, gm, scholar)
        await oracles(r, gm, rogue)
        await secrets_and_voids(r, gm, rogue)
        await bookkeeping(gm, rogue, scholar)
        in_thread = r.people["scholar in the split thread"]
        before = await in_thread("roll4df", skill="0", diff="2", dice="0000", note="Before")
        await r.button("before the split", in_thread, before, "Fail")
        await in_thread("game split")
        await in_thread("chaos down")
        after = await in_thread("roll4df", skill="0", diff="2", dice="0000", note="After")
        await r.button("after the split", in_thread, after, "Fail")
        await scene_end(r, in_thread)
        await vampires(r, gm, rogue, scholar)
        await items(r, gm)
        await notes(r, gm, rogue)
        await conflict(r, gm, rogue, scholar)
        await sheets(r, gm, rogue)
        await uploads(r, gm)
        await gm("game set", remind=720)
        await gm("game set", away=sim.join("Traveller"))
        await channels(r, gm)
        await pages(r, gm, rogue)
        await endings(r, rogue)

        (FOLDER / "export.json").write_bytes(await exported(gm, secrets=True))
        (FOLDER / "export-thread.json").write_bytes(await exported(in_thread, secrets=True))
        public = json.loads(await exported(gm, secrets=False))["entries"]
        pending = {name: await all_pending(player) for name, player in r.people.items()}
        _write("seen.json", {"public": [each["number"] for each in public], **pending})
        _write("posted.json", r.posted)
        tree = sim.bot.tree
        _write("commands.json", {each.name: each.to_dict(tree) for each in tree.get_commands()})
    with closing(sqlite3.connect(path)) as db:
        head = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        (FOLDER / "database.sql").write_text("\n".join([*head, *db.iterdump(), ""]), "utf-8")
    async with RELEASE.upgraded(path.with_name("replayed.db")) as (sim, people):
        effects = {name: await effect(sim, people, posted) for name, posted in r.posted.items()}
    _write("effects.json", {name: {"wrote": e[0], "fields": e[1]} for name, e in effects.items()})


def _write(name, values):
    rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in values.items())
    (FOLDER / name).write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    # Fails if they exist: a fixture is never made again.
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(record(Path(folder, "fatebot.db")))
