"""The least that discord.py accepts as a server, a member and a message."""

APPLICATION = "900"
BOT = {"id": APPLICATION, "username": "fatebot", "discriminator": "0", "avatar": None, "bot": True}
JOINED = "2020-01-01T00:00:00+00:00"
MANAGE_CHANNELS, INVITED_WITH = 16, 2252074691709952
SERVER_INSTALL, USER_INSTALL = 0, 1


MESSAGE_CONTENT = 1 << 19


def application(installs, app_flags):
    defaults = {SERVER_INSTALL: {}, USER_INSTALL: {"oauth2_install_params": None}}
    flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
    return {
        "id": APPLICATION,
        "name": "fatebot",
        "description": "",
        "icon": None,
        "flags": app_flags,
        "owner": BOT,
        "integration_types_config": {str(each): defaults[each] for each in installs},
    } | flags


def channel(guild, index=0):
    number = str(guild * 100 + index)
    return {
        "id": number,
        "guild_id": str(guild),
        "type": 0,
        "name": f"game-{index}",
        "position": index,
    }


def guild(number):
    """Twenty channels and ten roles."""
    roles = [
        {"id": str(number * 100 + 50 + n if n else number), "name": f"role-{n}", "permissions": "0"}
        for n in range(10)
    ]
    roles[0]["permissions"] = str(INVITED_WITH)
    channels = [channel(number, index) for index in range(20)]
    return {
        "id": str(number),
        "name": "server",
        "member_count": 30,
        "roles": roles,
        "channels": channels,
    }


def interaction(number, kind, data, user, server, install=SERVER_INSTALL):
    person = {"id": str(user), "username": f"player{user}", "discriminator": "0", "avatar": None}
    member = {"user": person, "roles": [], "joined_at": JOINED, "flags": 0}
    return {
        "id": str(number),
        "token": str(number),
        "application_id": APPLICATION,
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(server),
        "channel": channel(server),
        "member": member | {"permissions": str(MANAGE_CHANNELS)},
        "app_permissions": str(INVITED_WITH),
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {str(install): str(user if install else server)},
    }


def command(name, options):
    kinds = {str: 3, int: 4, bool: 5}
    given, resolved = [], {}
    for key, value in options.items():
        if isinstance(value, dict):
            kind, group = (11, "attachments") if "url" in value else (6, "users")
            resolved.setdefault(group, {})[value["id"]] = value
            given.append({"name": key, "type": kind, "value": value["id"]})
        else:
            given.append({"name": key, "type": kinds[type(value)], "value": value})
    top, _, sub = name.partition(" ")
    given = [{"name": sub, "type": 1, "options": given}] if sub else given
    return {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}


def registered(command, number, server=None):
    """A command as Discord gives it back: with ids of its own, and without what is a default."""

    def tidy(node):
        kept = {key: value for key, value in node.items() if value is not False and value != []}
        return kept | ({"options": [*map(tidy, node["options"])]} if node.get("options") else {})

    added = {"id": str(number), "application_id": APPLICATION, "version": str(number)}
    if server:
        added |= {"guild_id": server, "contexts": None, "integration_types": [SERVER_INSTALL]}
    return {"description": "", "nsfw": False} | tidy(command) | added


def message(number, channel_id, body):
    return {
        "id": str(number),
        "channel_id": channel_id,
        "author": BOT,
        "type": 20,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags", 0),
        "timestamp": JOINED,
        "edited_timestamp": None,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def post(number, user, server, words):
    author = {"id": str(user), "username": f"player{user}", "discriminator": "0", "avatar": None}
    member = {"roles": [], "joined_at": JOINED, "flags": 0}
    plain = message(number, channel(server)["id"], {"content": words})
    return plain | {"type": 0, "guild_id": str(server), "author": author, "member": member}
