"""A counter's card, whose buttons act on the counter as it is when they are pressed."""

from bot.play.counters import changes
from bot.play.engine.stories import Story, Transaction
from bot.store.facts.counters import CounterSet
from bot.ui.discord import ids, reply
from bot.ui.discord.card import CardBody
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Button, Reply


def draw(story: Story) -> CardBody:
    """Draw a change to a counter."""
    fact = story.first(CounterSet)
    buttons = _buttons(fact.name, fact.character) if fact.after else []
    return CardBody(top=f"It was {fact.before}." if fact.before else "", record=(), buttons=buttons)


def show(tx: Transaction, name: str, character: str | None, secret: bool) -> Reply:
    """Draw a counter as it stands, privately if not everyone here may see it."""
    found = changes.find(tx, name, character)
    if found.tally is None:
        raise changes.unknown(tx, found)
    made = reply.embed(changes.describe(found.name, found.character, found.tally), "")
    is_hidden = changes.audience_of(tx, found) != tx.channel_audience
    return Reply("", made, _buttons(found.name, found.character), secret or is_hidden)


async def press(ctx: InteractionContext, arguments: list[str]) -> None:
    """Count up or down, and show the result on the same message if its readers may see it."""
    played = await ctx.session.play(ctx.call, lambda tx: changes.step(tx, *arguments))
    clicked = ctx.interaction.message
    assert clicked
    if not played.public and not clicked.flags.ephemeral:
        await ctx.send(ctx.card(played.story, private=True))
        return
    await ctx.update(ctx.card(played.story))
    if not clicked.flags.ephemeral:
        ctx.session.save_message_id(played, clicked.id)


def _buttons(name: str, character: str) -> list[Button]:
    tag = changes.button_tag(name, character)
    return [
        Button(label, ids.make("counter", tag, by)) for label, by in (("−1", "-1"), ("+1", "+1"))
    ]
