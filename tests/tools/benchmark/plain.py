"""The fair peer: /fate in stock discord.py and aiosqlite, saved to disk before it is shown."""

import os
import secrets

import aiosqlite
import discord
from discord.ext import commands


class Bot(commands.Bot):
    async def setup_hook(self):
        self.db = await aiosqlite.connect("plain.db")
        await self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE chaos (channel INTEGER PRIMARY KEY, cf INTEGER);"
            "CREATE TABLE log (id INTEGER PRIMARY KEY, channel INTEGER, user INTEGER, line TEXT);"
        )

    async def close(self):
        await self.db.close()
        await super().close()


bot = Bot(commands.when_mentioned, intents=discord.Intents(guilds=True), max_messages=None)


@bot.tree.command()
async def fate(interaction: discord.Interaction, question: str, odds: str):
    channel, user = interaction.channel_id, interaction.user
    rows = await bot.db.execute_fetchall("SELECT cf FROM chaos WHERE channel = ?", (channel,))
    cf, d100 = rows[0][0] if rows else 5, secrets.randbelow(100) + 1
    answer = "Yes" if d100 <= 65 else "No"
    line = (
        f"Fate Question: {question} Odds: {odds}. CF: {cf}. Threshold: 65. d100: {d100}. {answer}."
    )
    saved = await bot.db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (channel, user.id, line))
    await bot.db.commit()
    card = discord.Embed(title=answer, colour=0x3BA55D).set_author(name=question)
    card.set_footer(text=f"{line}\n#{saved.lastrowid} · {user.display_name}")
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Narrate it", custom_id=f"narrate:{saved.lastrowid}"))
    view.stop()
    mentions = discord.AllowedMentions.none()
    await interaction.response.send_message(embed=card, view=view, allowed_mentions=mentions)


bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
