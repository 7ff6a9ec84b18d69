import io
import json
import zipfile


async def export(player, form="JSON", secrets=False):
    ((_, data),) = await (await player("game export", format=form, secrets=secrets)).files()
    return data


def unmarked(data):
    game = json.loads(data)
    for entry in game["entries"]:
        entry.pop("imported", None)
    return game


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.json", data)
    return packed.getvalue()


def on_disk(sim):
    return b"".join(path.read_bytes() for path in sim.path.parent.iterdir())


async def erase(player):
    return await player.press(await player("game erase"), "Erase this game")


async def load(player, data):
    return await player("game import", file=("game.json", data))


async def forget(player):
    asked = await player.press(await player("help", topic="Privacy"), "Forget me")
    assert asked.private and asked.buttons == ["Keep my data", "Forget me for good"]
    return await player.press(asked, "Forget me for good")
