"""Ordinary messages in the simulated Discord, and the message command that takes them."""


async def post(player, words, **options):
    return await player.actor.send(player.channel, words, **options)


async def proxy_post(sim, name, words):
    return await sim.guild.create_webhook(sim.channel).send(words, username=name)


async def add(player, message):
    return player.sim.saw(
        await player.actor.context_menu(player.channel, "Add to journal", message)
    )


async def exported(player, form, **options):
    ((_, data),) = await (await player("game export", format=form, **options)).files()
    return data.decode()
