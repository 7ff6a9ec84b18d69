"""Wherever a player can type a spoiler, no message shows it bare."""

import json
import re

from tests.text.test_prose import uncovered

WORDS = "The ||zebra||"


def bare(node, key=""):
    """The spoilers in a request that Discord would show without a tap."""
    if isinstance(node, dict):
        return [found for name, each in node.items() for found in bare(each, name)]
    if isinstance(node, list):
        return [found for each in node for found in bare(each, key)]
    # A value is sent back to us, or fills a box for editing.
    if not isinstance(node, str) or key in ("value", "custom_id"):
        return []
    if key in ("content", "description") and not re.search("```.*zebra.*```", node, re.S):
        node = uncovered(node)
    return [node] if "zebra" in node.lower() else []


async def test_no_message_bares_a_spoiler(sim, gm):
    player = sim.join("Rogue || she/her")
    await gm("scene start", title=WORDS)
    await player("character set", name="Wren", skills="Good Fight", aspects=f"{WORDS}; Other")
    await gm("list add", kind="Threads", name=WORDS)
    await gm("aspect add", name=WORDS)
    await gm("conflict start", title=WORDS)
    await gm("points compel", player=player, text=WORDS)
    await gm("request", player=player, skill="Fight", note=WORDS)
    await gm.fill(await player("fate", question=WORDS, d100=33), "Narrate it", text=WORDS)
    await player("oracle", question=WORDS)
    await player("v20", pool="3", note=WORDS)
    await player("roll", dice="d6", note=WORDS)
    await player("note", text=WORDS, as_=WORDS)
    await player("roll4df", skill="Fight", vs=gm, note=WORDS)
    check = await player("roll4df", skill="0", diff="9", note=WORDS)
    await player.press(check, "Invoke")
    await player.press(check, "Succeed at a serious cost")
    await gm.fill(check, "Name the cost", text=WORDS)
    await gm("chaos set", value=7, reason=WORDS)
    for command in ("history", "recap", "pending", "status", "scene list", "aspect list"):
        await player(command)
    await player("character show")
    await gm("list show")
    await player.suggestions("history", "scene")
    await gm.suggestions("aspect remove", "name")
    await gm("scene end", control="In control", summary=WORDS)
    assert (await gm("history", search="zeb")).numbers == []
    sent = [request.json for request in sim.env.http_requests]
    assert json.dumps(sent).count("||zebra||") > 20 and bare(sent) == []
