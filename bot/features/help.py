"""The pages of /help, one for each thing that a person may want to do."""

from enum import StrEnum

from bot.engine import ids
from bot.engine.forms import Option
from bot.engine.reply import Embed, Menu, Reply
from bot.engine.stories import Transaction
from bot.features.archive.forgetting import privacy
from bot.features.characters import systems
from bot.rules import ladder


class Topic(StrEnum):
    """A page."""

    START = "Getting started"
    POSTS = "Playing in posts"
    ASKING = "When to ask"
    STORY = "Running the story"
    DICE = "Rolling dice"
    LADDER = "Ladder"
    COSTS = "Costs"
    TABLE = "At the table"
    FIGHTING = "Fighting"
    VAMPIRE = "Vampire"
    RECORD = "Keeping the record"
    SETTING_UP = "Setting up"
    PRIVACY = "Privacy"
    CREDITS = "Credits"


_PURPOSES = {
    Topic.START: "The commands, by what you want to do",
    Topic.POSTS: "Roll in [[brackets]], answer by replying, keep the story",
    Topic.ASKING: "Ask a question: odds, chaos and the answers",
    Topic.STORY: "Scenes, Random Events, lists and tables",
    Topic.DICE: "Fate dice, V20 pools and any others",
    Topic.LADDER: "What Good and Great are worth",
    Topic.COSTS: "Succeed after a failure or a tie",
    Topic.TABLE: "Characters, aspects and fate points",
    Topic.FIGHTING: "Attacks, turns and contests",
    Topic.VAMPIRE: "V20 sheets, pools, health and counters",
    Topic.RECORD: "Catch up, find a roll, keep a journal",
    Topic.SETTING_UP: "GMs, settings, side channels and threads",
    Topic.PRIVACY: "What is stored, and how to be forgotten",
    Topic.CREDITS: "Whose games these are",
}


def page(tx: Transaction, topic: Topic, contact: str) -> Reply:
    """Draw a page of help, with a menu of the others.

    `contact` is the host's, for the Privacy page.
    """
    played = systems.of_game(tx)
    unplayed = (system for system in systems.every(tx) if system is not played)
    left_out = [topic, *(title for system in unplayed for title in system.help_topics)]
    others = [
        Option(page.name, page.value, _PURPOSES[page]) for page in Topic if page not in left_out
    ]
    menu = Menu("More help", ids.make("help"), others)
    if topic is Topic.PRIVACY:
        shown = privacy.page(contact)
        return Reply("", shown.embed, [*shown.buttons, menu], private=True)
    words = _PAGES[topic].strip().replace("{first roll}", f"`{played.first_roll}`")
    words = words.replace("{posted roll}", f"`{played.posted_roll}`")
    return Reply("", Embed(topic.value, words), [menu], private=True)


_RUNGS = "\n".join(f"`{rating:+}` {name}" for rating, name in reversed(ladder.NAMES.items()))
_PAGES = {
    Topic.START: """
**Ask a question** that nobody knows the answer to:
`/fate question:Is the door locked? odds:Likely`

**Roll a check** for a character's action:
{first roll}

That is all it takes: this channel is already a game. Answer when you can: buttons keep working \
unless their thread is locked.

- `/setup` shows how this game is set up, and lets a GM change it.

- From then on you can roll inside a post: {posted roll}
- `/history` finds any roll, and `/pending` what waits for you.
- `/chaos up` makes the story wilder. That is for the narrator: a GM, or anyone in a DM or \
co-op game.
- `/v20` rolls for Vampire, and `/roll` any other dice.
- `/character edit` takes a pasted sheet, and `/counter` keeps any number.
- `secret:True` shows a roll to you alone, though GMs can look it up.
""",
    Topic.POSTS: """
**Roll** by putting up to five of these in a post:
`[[Is the door locked? Likely]]`
{posted roll}
`[[oracle: Is it raining?]]` · `[[2d6+3]]` · `[[table: Weather]]`
A GM also has `[[chaos up]]`, `[[scene: The crypt]]` and `[[end scene: In control]]`.

A post rolls once. If you get it wrong, edit it. If I stay silent, @mention me in the post, or \
hold it and choose Apps, then **Roll this post**.

**Reply** to a card to answer it. A GM's reply is the cost, or what the answer means. The roller's \
reply proposes a cost. Begin with `((`, `//` or `OOC` and I ignore it.

**Keep the story** with `/game set keep_posts:True`, and this channel's posts go into `/recap` and \
the journal. Anyone can opt out on the Privacy page.
""",
    Topic.ASKING: """
Ask when the answer matters and nobody knows it: `/fate question:Is the vault guarded? odds:Likely`

**Odds** are your gut feeling for a yes. Leave them out for 50/50.
**Chaos**, or **CF** (Chaos Factor), runs from 1 to 9 and starts at 5. The wilder the story, the \
likelier a yes.
Together they set the **Threshold**. Likely at chaos 5 is 65, so a d100 of 65 or less is a Yes. \
`/odds` shows them all.

**Yes** is what you expected, and **No** is the next likeliest thing. A very low or high roll is \
**Exceptional**: yes and then some, or far worse than no. After one, the narrator (a GM, or \
anyone in a DM or co-op game) checks canon, which is what the story has already established. \
They press **Fits canon**, or reply to the card with a version that does.

**Don't ask** about a player character's own action, which is `/roll4df` or `/v20`, nor about what \
the GM can simply decide. `mode:Rule` is for a question that settles a game rule, at chaos 5.

`/oracle` is for small things, such as “Is it raining?” It is one d10, ignores chaos, can say \
“Yes, but…”, and never starts an event.
""",
    Topic.STORY: """
**Scenes.** `/scene start title:We sneak into the vault` tests your plan with a d10. Above chaos, \
it goes **As expected**. Otherwise an odd roll is **Altered**: the same scene with a twist, such \
as one more person in the room. An even roll is an **Interrupt**: a Random Event happens instead. \
`/scene end` lowers chaos if the characters were in control, and raises it if not. Its card \
updates the lists, clears leftover aspects, and starts the next scene.

**Random Events.** If `/fate` rolls doubles whose digit is no higher than chaos (33 at chaos 5), \
something unexpected happens too. Its **focus** says what it is about, and two words prompt you. \
“NPC Action: Mira. Betray · Trust” might mean that Mira has sold you out. Go with your first idea, \
and press **Narrate it** to keep it. `/event` rolls one now, and `/meaning` two words for a \
place, a person, a motive, a name and more.

**Lists and tables.** Events fall on your Threads and Characters: \
`/list add kind:Characters name:Mira; the Warden`. `/list show` opens one, to give it a note or \
resolve it. `/table upload` takes a list, .xlsx, CSV, Markdown or \
JSON, and `/table use` lets events draw from it.

Scenes, `/chaos`, lists and tables are the GM's, or everyone's in a DM or a co-op game.
""",
    Topic.DICE: """
**Fate.** `/roll4df skill:Good diff:Fair` rolls a check. With a sheet, `skill:Notice` works, and \
so does `Notice+1`. **Invoke** gives +2 or a reroll, for a fate point or a free invoke. \
`aspect:On fire` creates an advantage, whose free invokes your allies may use too.

**Vampire.** `/v20 pool:5 diff:6` rolls five d10 and counts successes. Add `specialty`, \
`willpower` or `damage`, which is for soak too.

**Anything else.** `/roll dice:2d6+3` also takes `d20`, `d%`, `d66`, `4dF+2`, `4d6kh3` (keep the \
highest 3), `2d20kl1`, `3d6!` (exploding), `6d10>=8` (count successes), `1d20+5 adv`, \
`6x4d6` (six rolls) and `1d20+Might` (from your sheet). A line such as `Sword = 1d8+Might` on a \
sheet names a roll.

`/odds` gives the exact chances of a check or a pool. A GM asks a player, or everyone, for a roll \
with `/request`.
""",
    Topic.LADDER: f"""
{_RUNGS}

Shifts are dice + skill + modifiers − difficulty. Below 0 fails, 0 ties, 1 or 2 succeeds, and 3 \
or more succeeds with style. `/odds` gives the exact chances.
""",
    Topic.COSTS: """
**After a failure**, fail or succeed at a serious cost. That makes things worse: new opposition, \
a consequence, stress, a negative aspect, or a free invoke for an opponent.

**After a tie**, succeed at a minor cost or take a lesser result. A minor cost doesn't stop you: \
stress, a boost for an opponent, or only just scraping by.

The GM has the last word. Reply to the card with the cost. A player's is a proposal, which the GM \
accepts or changes. In a DM or a co-op game it stands at once. **Leave as story** ends the wait \
with no wording. **Apply the cost** is optional, and puts it on \
a character or in play.
""",
    Topic.TABLE: """
**Characters.** `/character edit` opens a sheet in a form, or reads a pasted stat block. \
`/character set` does the same in one line, and gives a GM `hidden` sheets, mooks and mobs. \
`/character stress` and `/character consequence` change harm by hand.

**Aspects.** `/aspect list` shows what is in play, and `/aspect add` adds to it.

**Fate points.** You start with your refresh, or 3. `/points compel` offers one for a \
complication; from a player, it goes to the GM to approve. Pay to invoke a character's own aspect \
against them, and they get that point when the scene ends.
""",
    Topic.FIGHTING: """
**Attack** with `/roll4df skill:Fight target:Warden`. The defender presses a skill, and then how \
to take the hit: stress, a consequence, or **Taken out**. You are asked again only if they \
invoke, so invoke before you go. Mooks and mobs answer at once. An ally can press **Help +1**.

**Turns.** A GM uses `/conflict start`, and `/conflict add` for the opposition. Whoever has acted \
picks who goes next, from the menu on their roll or with `/conflict next`. `/status` shows the \
whole fight, and its **Nudge** pings whoever is awaited. `/away` skips a player \
until they are back.

**Getting out.** `/points concede` pays you to lose on your own terms, before the dice are rolled. \
`/conflict end` clears stress and boosts.

**A race or a chase** is `/conflict start kind:Contest`. Each side rolls once an exchange, and \
three victories win. The party can be one side.
""",
    Topic.VAMPIRE: """
**Start** by picking V20 in `/setup`, and paste a sheet into `/character edit`. Its **Health** \
button marks and heals damage, and wounds then come off its pools.

**Roll** `/v20 pool:dex+stealth+1`. `willpower:True` spends a point. `need:10` makes an extended \
action, and `vs` a resisted one.

**Attack** with `/v20 pool:dex+brawl target:Mara`. Then it is all taps: **Dodge**, **Roll damage** \
and **Soak**. Name your attacks on the sheet: `Claws = dex+brawl` and \
`Claws damage = str+1, aggravated`. `/conflict start` rolls initiative.

**Count** blood, experience or a clock, in any game: `/counter name:Blood value:-1`. \
A GM adds `character:party` for everyone's.
""",
    Topic.RECORD: """
**Catch up.** `/recap` tells you what has happened since you last acted.

**Find a roll.** `/history search:pick lock` matches words in any order, and can keep to a \
`player`, `character` or `scene`. `private:True` adds the secrets that you may see.

**Tell the story.** `/note` writes a passage, `as` your character if you like. To keep a post that \
you have written, hold or right-click it, and choose Apps, then **Add to journal**.

**Put it right.** `/entry show` posts an entry again, `/entry reveal` makes a secret public, and a \
GM undoes a mistake with `/entry void`.

**Keep it.** `/game export` gives a journal as a web page or Markdown, a spreadsheet, or JSON for \
`/game import`. `/stats` says whether the dice are cursed.
""",
    Topic.SETTING_UP: """
**GMs** are whoever has Manage Channels or a role called GM, until `/gm add` names some.

**Settings.** `/setup` has a menu for each: the system, the GMs, reminders, and co-op, where \
everyone runs the story. It also says if I lack a permission. With no GM at all, play in a DM.

**Channels.** Each is a game of its own. A GM's `/game link` in a side channel makes it share \
your game, and `/game split` gives a thread its own.

**If a button fails** in an archived forum post, send any message there and press it again. \
In a locked thread Discord disables them all: unlock it, or use `/pending` in its channel.
""",
    Topic.CREDITS: """
fatebot is unofficial. Its code and meaning words are under the MIT licence.

Its charts and its event and scene tables derive from the **Mythic Game Master Emulator** and its \
Second Edition, by Tana Pigeon, Word Mill Games (www.wordmillgames.com), under \
[CC BY-NC 4.0](<https://creativecommons.org/licenses/by-nc/4.0/>): \
non-commercial use only. The House chart is modified.

Its dice, ladder and actions are based on **Fate Core System** and **Fate Accelerated Edition** \
(<http://www.faterpg.com/>), by Evil Hat Productions, LLC: Leonard Balsera, Brian Engard, Jeremy \
Keller, Ryan Macklin, Mike Olson, Clark Valentine, Amanda Valentine, Fred Hicks and Rob Donoghue, \
under [CC BY 3.0 Unported](<https://creativecommons.org/licenses/by/3.0/>). \
Its turn order is from **Fate Condensed**, likewise: PK Sullivan, \
Lara Turner, Leonard Balsera, Fred Hicks, Richard Bellingham, Robert Hanz, Ryan Macklin and \
Sophie Lagacé.

V20 is **Vampire: The Masquerade 20th Anniversary Edition**, whose makers have no part in \
fatebot. None of its text is used.
""",
}
