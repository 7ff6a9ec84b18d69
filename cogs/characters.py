"""/character."""

from dataclasses import replace
from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot import limits
from bot.client import FateBot
from bot.discord_io import calls
from bot.discord_io.context import InteractionContext, context_of
from bot.discord_io.options import Name, OneOf, Prose, Suggest, SuggestGiven
from bot.engine.context import GameContext
from bot.engine.reply import Reply
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import cards, lookup, routes, sheets
from bot.features.characters.records import Character
from bot.features.characters.systems import SheetOptions
from bot.features.oracle import cards as item_page
from bot.features.oracle import listed_people, pages
from bot.rules.harm import Quality, Slot, Track
from bot.systems.fate import injuries
from bot.systems.fate.skills import actors

_WHO = "Which character. Yours if you have just one"

_Controlled = Annotated[str, Suggest(lookup.controlled_names, limits.NAME)]


class Characters(commands.GroupCog, name="character"):
    """Characters and NPCs."""

    @app_commands.command(
        description="Make or change a character's sheet. What you leave out stays"
    )
    @app_commands.describe(
        name="The character's name",
        skills="Skills to add or change: Notice +2, Fight Good. Or Fair: Notice, Will",
        aspects="Aspects to add, with ; between them. A sheet's first is its high concept",
        refresh="Fate points after a refresh. 3 to begin with",
        stunts="Stunts to add or change: Dead eye +2: from cover; Quiet step. Or none",
        notes="Extras, gear, anything else. Or none",
        owner="GM: who plays them. Without this, a GM's character is an NPC",
        hidden="GM: players see only the name and the harm",
        mook="GM: a nameless NPC, who falls to a hit of 1, 2 or 3 shifts",
        npc="GM: True for an NPC, which belongs to the GMs. False for a player character",
        mob="GM: this many such mooks, acting as one",
        rename="A new name. Their history comes along",
        convert="Move the sheet to the system, or the edition of Fate, that this game now plays",
    )
    async def set(
        self,
        interaction: Interaction,
        name: _Controlled,
        skills: str | None = None,
        aspects: str | None = None,
        refresh: int | None = None,
        stunts: str | None = None,
        notes: Prose | None = None,
        owner: User | None = None,
        hidden: bool | None = None,
        mook: Annotated[Quality | None, OneOf(Quality)] = None,
        mob: int | None = None,
        npc: bool | None = None,
        rename: Name | None = None,
        convert: bool = False,
    ) -> None:
        ctx, player = context_of(interaction), calls.player(owner) if owner else None
        as_owner = calls.as_user(ctx.call, owner) if owner else None

        def act(tx: Transaction) -> Story:
            is_gm = bool(as_owner and GameContext(tx.db, as_owner).is_gm)
            given = SheetOptions(
                skills=skills,
                aspects=aspects,
                refresh=refresh,
                stunts=stunts,
                notes=notes,
                owner=player,
                hidden=hidden,
                mook=mook,
                mob=mob,
                npc=npc,
                rename=rename,
                convert=convert,
                owner_is_gm=is_gm,
            )
            return listed_people.SetCharacter(name, given).run(tx)

        await ctx.play(act)

    @app_commands.command(description="Edit a sheet in a form, or paste a whole stat block")
    @app_commands.describe(name="Which character, or a new name. Yours if you have just one")
    async def edit(self, interaction: Interaction, name: _Controlled | None = None) -> None:
        await routes.edit(context_of(interaction), name)

    @app_commands.command(description="Show a character's sheet")
    @app_commands.describe(name=_WHO)
    async def show(
        self,
        interaction: Interaction,
        name: Annotated[str | None, Suggest(lookup.all_names, limits.NAME)] = None,
    ) -> None:
        def look(tx: Transaction) -> Reply:
            if person := listed_people.without_sheet(tx, name):
                return pages.item_page(tx, person, private=False)
            sheet, person = cards.show_character(tx, name), listed_people.find(tx, name)
            notes = [item_page.item_button(person.ref)] if person else []
            return replace(sheet, buttons=[*sheet.buttons, *notes])

        await context_of(interaction).show(look)

    @app_commands.command(description="Mark, clear or resize stress, or bring someone back")
    @app_commands.describe(
        name=_WHO,
        shifts="Mark the lowest free box that takes this many",
        track="Physical if left out, or both when clearing",
        clear="Clear the marked boxes",
        boxes="Give the track this many boxes",
        bring_back="GM: return someone who was taken out, or a whole mob",
    )
    async def stress(
        self,
        interaction: Interaction,
        name: Annotated[str | None, Suggest(actors, limits.NAME)] = None,
        shifts: int | None = None,
        track: Annotated[Track | None, OneOf(Track)] = None,
        clear: bool = False,
        boxes: int | None = None,
        bring_back: bool = False,
    ) -> None:
        if (shifts is not None) + (boxes is not None) + clear + bring_back != 1:
            raise Refusal("Give one of these: shifts to mark, clear, boxes or bring_back.")

        def act(tx: Transaction) -> Story:
            if shifts is not None:
                return injuries.mark(tx, name, track, shifts)
            if boxes is not None:
                return injuries.resize(tx, name, track, boxes)
            return injuries.clear(tx, name, track) if clear else injuries.bring_back(tx, name)

        await context_of(interaction).play(act)

    @app_commands.command(description="Take, rename or clear a consequence")
    @app_commands.describe(
        name=_WHO,
        text="The consequence, such as Twisted ankle",
        slot="The lowest free one if left out",
        clear="Recover from it instead",
        rename="Its new wording as it heals, such as Ankle in a splint",
        replaces="For an extreme consequence: the aspect that it replaces",
    )
    async def consequence(
        self,
        interaction: Interaction,
        name: _Controlled | None = None,
        text: Annotated[
            str | None,
            SuggestGiven(lambda tx, given: injuries.own_consequences(tx, given.name), limits.NAME),
        ] = None,
        slot: Annotated[Slot | None, OneOf(Slot)] = None,
        clear: bool = False,
        rename: Name | None = None,
        replaces: Annotated[
            str | None, SuggestGiven(lambda tx, given: injuries.own_aspects(tx, given.name))
        ] = None,
    ) -> None:
        if clear + bool(rename) + bool(replaces) > 1:
            raise Refusal("Give only one of clear, rename and replaces.")

        def act(tx: Transaction) -> Story:
            if clear:
                return injuries.recover(tx, name, text, slot)
            return injuries.SetConsequence(name, text, slot, replaces, rename).ask_or_run(tx)

        await context_of(interaction).play(act)

    @app_commands.command(description="Remove a character's sheet")
    @app_commands.describe(name="Which character")
    async def remove(self, interaction: Interaction, name: _Controlled) -> None:
        def act(tx: Transaction) -> Story:
            listed_people.require_sheet(tx, name)
            return sheets.remove(tx, name)

        await context_of(interaction).play(act)


async def _bring_back(ctx: InteractionContext, arguments: list[str]) -> None:
    await ctx.play(
        lambda tx: injuries.bring_back(tx, lookup.by_id(tx, arguments[0], Character).name)
    )


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(cards.CHARACTERS)
    bot.router.add(
        character=routes.turn_page,
        character_edit=routes.press_edit,
        character_save=routes.submit,
        bring_back=_bring_back,
    )
    await bot.add_cog(Characters())
