"""The yardstick: a discord.py bot with the same two commands, which only says "ok"."""

import gc
import os

import discord
from discord.ext import commands

bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True), max_messages=None)


@bot.tree.command()
async def fate(interaction: discord.Interaction, question: str, odds: str):
    await interaction.response.send_message("ok")


@bot.tree.command()
async def roll4df(interaction: discord.Interaction, skill: str, diff: str):
    await interaction.response.send_message("ok")


if os.environ.get("TUNED"):
    # The same setting as fatebot's, to show how much of a ratio is owed to it.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 5, 5)
bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
