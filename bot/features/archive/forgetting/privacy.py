"""The Privacy page of /help, and Forget me."""

from bot import text
from bot.discord_io.context import InteractionContext
from bot.engine import ids, reply
from bot.engine.reply import Button, ButtonStyle, Embed, Reply
from bot.errors import Refusal
from bot.features.archive.forgetting import job, redaction
from bot.features.game.cards import OPT_OUT

_PAGE = """
**What I store.** When you use me, or someone names you in a command: your user id and name, what \
was typed, the dice, the time and the place.

**Your posts.** Discord may send me what is posted where I am. I store a post's rolls, and a reply \
that answers a card. I keep a whole post only if someone adds it to the journal, if a GM has \
announced that the channel's posts are kept, or in your own DM with me. Any other post is neither \
stored nor logged.

**Who sees it.** The game's players, and whoever hosts me. A secret is for its roller and the GMs. \
I send nothing anywhere but Discord.

**How long.** Until a GM uses `/game erase`, or you press **Forget me**, which asks first.
"""
_QUESTION = f"""
In **every game**, in every server and DM, this removes your id, your name and your own words: \
notes, posts, questions, costs and reasons. It can't be undone.

The dice and results stay, under “{redaction.NAME}”. So do the game's own things: characters, \
aspects, scene titles, lists and tables. To remove a DM's whole game, use `/game erase` there first.

Your characters, points and secrets will no longer be yours, nor any place as a named GM.
"""
_BEYOND = (
    "I can't reach messages already posted in Discord, or exports that people have downloaded. "
    "Backups are the host's to delete. If you play again, or post where posts are kept, I start "
    "afresh."
)
# Whoever is being forgotten right now.
_under_way: set[str] = set()


def page(contact: str) -> Reply:
    """Draw the Privacy page. `contact` is the host's CONTACT setting, which may be empty."""
    whom = text.escape(contact) or "whoever hosts this bot. Your server's admins know who that is."
    body = f"{_PAGE.strip()}\n\n**Questions and requests.** Contact {whom}"
    buttons = [OPT_OUT, Button("Forget me", ids.make("forget"))]
    return Reply("", Embed("Privacy", body), buttons, private=True)


async def ask(ctx: InteractionContext, arguments: list[str]) -> None:
    """Ask for confirmation, when Forget me is pressed."""
    buttons = [
        Button("Keep my data", ids.make("keep")),
        Button("Forget me for good", ids.make("forgotten"), ButtonStyle.DANGER),
    ]
    card = Embed("Forget you?", _QUESTION.strip(), reply.BAD)
    await ctx.send(Reply("", card, buttons, private=True))


async def forget(ctx: InteractionContext, arguments: list[str]) -> None:
    """Forget whoever pressed the confirmation, and nobody else."""
    person = ctx.call.person.id
    if person in _under_way:
        raise Refusal("I am already forgetting you. It takes a moment.")
    _under_way.add(person)
    try:
        count, done = await job.forget(ctx.session.db, person)
    finally:
        _under_way.discard(person)
    ctx.client.dispatch("person_forgotten")
    games = text.count(count, "game")
    if not count:
        title, body = "Nothing to forget", "No game has your id."
    elif done:
        title, body = "You are forgotten", f"Your id, name and words are gone from {games}."
    else:
        title = "You will be forgotten"
        body = f"My disk is full or busy. I'll keep trying until you are gone from {games}."
    await ctx.update(Reply("", Embed(title, f"{body}\n\n{_BEYOND}"), [OPT_OUT]))
