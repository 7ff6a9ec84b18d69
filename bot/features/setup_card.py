"""/setup: one card that shows how a game is set up, with menus for a GM to change it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
import msgspec

from bot import limits, text
from bot.discord_io import calls, codes
from bot.discord_io.context import InteractionContext
from bot.discord_io.post_context import permissions_in
from bot.engine import ids
from bot.engine.forms import Option
from bot.engine.records import Gm, Gms, Settings
from bot.engine.reply import Embed, Menu, Reply
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import party, systems
from bot.features.game import cards, channels, kept_channels, permissions, settings
from bot.features.game.records import SettingsChange
from bot.rules.mythic.chart import Ruleset
from bot.store import links
from bot.text import escape

_REMINDERS = {"Never": 0, "After 12 hours": 12, "After a day": 24, "After 2 days": 48}
_REMINDERS |= {"After 4 days": 96, "After a week": 168}
# Each setting that is on or off: its name on the card, and what it does.
_SWITCHES = {
    "oracle": ("Scene tests", "A new scene is tested against chaos, and its end moves chaos"),
    "coop": ("Co-op", "Every player runs chaos, scenes, lists and tables"),
    "own_dice": ("Players' own dice", "Players may enter dice that they rolled by hand"),
    "post_rolls": ("Rolls in posts", "Brackets such as [[2d6]] are rolled"),
}
_KEEP, _UNLINK = "keep_posts", "unlink"
_MOST_WARNINGS = 5


async def show(ctx: InteractionContext) -> None:
    """Show the card, privately. A GM's first one begins the game, so that posts are heard."""

    def begin(tx: Transaction) -> None:
        if tx.is_gm:
            tx.create_game()

    await ctx.session.write(replace(ctx.call, continued=True), begin)
    await ctx.show(partial(_draw, ctx.interaction.guild))


async def change_setting(ctx: InteractionContext, arguments: list[str]) -> None:
    """Do what was picked. An option's value is like "system=Fate,fate=Core"."""
    picked = dict(pair.split("=") for pair in ctx.data["values"][0].split(","))
    if channel := picked.get(_UNLINK):
        return await _change(ctx, lambda tx: channels.unlink(tx, channel))
    keep = picked.pop(_KEEP) == "True" if _KEEP in picked else None
    asked = msgspec.convert(picked, SettingsChange, strict=False)
    await _change(ctx, lambda tx: settings.configure(tx, asked, keep))


async def change_gm(ctx: InteractionContext, arguments: list[str]) -> None:
    """Name whoever was picked as a GM, or if they are named already, take them off."""
    (picked,), resolved = ctx.data["values"], ctx.data["resolved"]
    if role := resolved.get("roles", {}).get(picked):
        gm = Gm(picked, text.nickname(role["name"]), role=True)
    else:
        gm = Gm(picked, codes.resolved_users(ctx)[int(picked)].name)
        if resolved["users"][picked].get("bot"):
            raise Refusal(f"{gm.name} is a bot, and can't be a GM.")

    def act(tx: Transaction) -> Story:
        is_named = any(named.id == gm.id for named in tx.get_single(Gms).named)
        return party.follow_gms(tx, (settings.remove_gm if is_named else settings.add_gm)(tx, gm))

    await _change(ctx, act)


async def _change(ctx: InteractionContext, act: Callable[[Transaction], Story]) -> None:
    """Make a change, bring the card up to date, and tell the table as its command would."""
    played = await ctx.session.play(ctx.call, act)
    afterwards = replace(ctx.call, continued=True)
    await ctx.update(await ctx.session.read(afterwards, partial(_draw, ctx.interaction.guild)))
    await ctx.present(played)


def _draw(guild: discord.Guild | None, tx: Transaction) -> Reply:
    now, is_kept = tx.get_single(Settings), bool(kept_channels.since(tx))
    rows = {
        "System": escape(systems.of_game(tx).title(tx)),
        "GMs": _gms(tx),
        "Played in": cards.where(tx),
        "Chart": now.ruleset.value,
        **{name: _on_or_off(getattr(now, field)) for field, (name, _) in _SWITCHES.items()},
        "Kept posts here": _on_or_off(is_kept),
        "Reminders": f"after {text.count(now.remind, 'hour')}" if now.remind else "off",
    }
    parts = [*_warnings(guild, tx), "\n".join(f"**{name}:** {row}" for name, row in rows.items())]
    if guild and tx.is_gm:
        parts.append("To bring another channel into this game, use `/setup` there and link it.")
    if not tx.game:
        parts.append("I hear posts here once anyone has rolled by command, or a GM uses `/setup`.")
    footer = "You are a GM here" if tx.is_gm else "Only a GM can change the settings"
    return Reply("", Embed("This game", "\n\n".join(parts), footer=footer), _menus(tx), True)


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


def _gms(tx: Transaction) -> str:
    if tx.call.place.guild is None:
        return "everyone in this DM"
    names = ", ".join(map(settings.gm_name, tx.get_single(Gms).named))
    return escape(text.clip(names, limits.TEXT)) or settings.DEFAULT_GMS


def _warnings(guild: discord.Guild | None, tx: Transaction) -> list[str]:
    """Say what Discord keeps the bot from doing in each of the game's channels."""
    call = tx.call
    if not call.can_post:
        return [f"⚠️ {permissions.NOT_A_MEMBER}"]
    found = [permissions.advice(call.missing_permissions)]
    for channel in channels.channel_ids(tx):
        other = guild.get_channel(int(channel)) if guild else None
        if other and channel not in (call.place.channel, call.parent):
            is_forum = isinstance(other, discord.ForumChannel)
            lacking = calls.missing(permissions_in(other), in_thread=is_forum)
            found.append(permissions.advice(lacking, f"in <#{channel}>"))
    found += [settings.NEEDS_MESSAGE_CONTENT] if guild and not call.reads_posts else []
    return [f"⚠️ {warning}" for warning in found if warning][:_MOST_WARNINGS]


def _menus(tx: Transaction) -> list[Menu]:
    in_server = tx.call.place.guild is not None
    gms = [Menu("Add or remove a GM…", ids.make("setup_gm"), (), lists="people")] * in_server
    if not tx.is_gm:
        # Manage Channels can always name a GM.
        return gms if tx.manages_home else []
    played = (
        Option(_value(change), label)
        for system in systems.every(tx)
        for label, change in system.editions().items()
    )
    reminders = [Option(f"remind={hours}", label) for label, hours in _REMINDERS.items()]
    menus = [
        Menu("Pick the system…", ids.make("setup", "system"), list(played)),
        Menu("Change a setting…", ids.make("setup", "switch"), _switches(tx)),
        Menu("Remind whoever is waited on…", ids.make("setup", "remind"), reminders),
        *gms,
    ]
    if in_server and not channels.linked_here(tx) and not links.linked(tx.db, tx.game):
        label = "Link to another channel's game…"
        menus.append(Menu(label, ids.make("setup_link"), (), lists="channels"))
    return menus


def _value(change: SettingsChange) -> str:
    given = msgspec.structs.asdict(change).items()
    return ",".join(f"{field}={value}" for field, value in given if value is not None)


def _switches(tx: Transaction) -> list[Option]:
    """Return an option that turns each setting the other way, and one to unlink each channel."""
    now, keep = tx.get_single(Settings), not kept_channels.since(tx)
    options = []
    for field, (name, about) in _SWITCHES.items():
        to = not getattr(now, field)
        options.append(Option(f"{field}={to}", f"Turn {name.lower()} {_on_or_off(to)}", about))
    about = "This channel's posts go into recaps and the journal"
    options.append(Option(f"{_KEEP}={keep}", f"Turn kept posts {_on_or_off(keep)}", about))
    charts = (chart for chart in Ruleset if chart is not now.ruleset)
    options += [
        Option(f"ruleset={chart}", f"Use the {chart} chart", "For /fate") for chart in charts
    ]
    linked, here = links.linked(tx.db, tx.game), channels.linked_here(tx)
    for channel in [here] if here else linked:
        options.append(Option(f"{_UNLINK}={channel}", f"Unlink #{linked[channel]}"))
    return options
