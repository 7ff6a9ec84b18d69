"""Write the commands into docs/reference.md: python -m tests.tools.reference"""

import asyncio
import tempfile
from pathlib import Path

from discord import app_commands

from tests.support.sim import running

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
LAST_OWN_LINE = "python -m tests.tools.reference -->\n"


def section(command):
    lines = [f"\n### /{command.qualified_name}\n", f"{command.description}."]
    if command.parameters:
        lines.append("\n|Option|Meaning|\n|---|---|")
    for option in command.parameters:
        name = f"**{option.display_name}**" if option.required else option.display_name
        choices = ", ".join(choice.name for choice in option.choices)
        lines.append(f"|{name}|{option.description}{choices and f' ({choices})'}|")
    return "\n".join(lines) + "\n"


def page(tree):
    """The reference as it should be, with these commands."""
    own = PAGE.read_text(encoding="utf-8").partition(LAST_OWN_LINE)[0] + LAST_OWN_LINE
    commands = [one for one in tree.walk_commands() if isinstance(one, app_commands.Command)]
    return own + "".join(map(section, sorted(commands, key=lambda one: one.qualified_name)))


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder, "fatebot.db")) as sim:
            PAGE.write_text(page(sim.bot.tree), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
