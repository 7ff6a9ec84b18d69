"""The limit: a discord.py bot with the same two commands, which only says "ok"."""

import os

import discord
from discord.ext import commands

intents = discord.Intents(guilds=True, messages=True, message_content=True)
bot = commands.Bot(commands.when_mentioned, intents=intents, max_messages=None)


@bot.event
async def on_message(message):
    """It doesn't even look for prefix commands."""


@bot.tree.command()
async def fate(interaction: discord.Interaction, question: str, odds: str):
    await interaction.response.send_message("ok")


@bot.tree.command()
async def roll4df(interaction: discord.Interaction, skill: str, diff: str):
    await interaction.response.send_message("ok")


bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
