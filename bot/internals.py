"""The only private names of other libraries that fatebot uses. Each has no public equal."""

from collections.abc import Awaitable, Callable
from sqlite3 import Connection
from typing import Any, TypeVar

import aiosqlite

from bot.errors import HostError

T = TypeVar("T")


def require(member: type) -> None:
    """Refuse to start on a release of either library that has dropped one of the names."""
    for owner, name in (
        (aiosqlite.Connection, "_execute"),
        (aiosqlite.Connection, "_conn"),
        (member, "_roles"),
    ):
        if not hasattr(owner, name):
            raise _missing(owner, name)


def _missing(owner: type, name: str) -> HostError:
    library = owner.__module__.partition(".")[0]
    return HostError(
        f"This release of the {library} library has no {owner.__name__}.{name}, which "
        "fatebot needs; upgrade fatebot, or install an earlier release of the library."
    )


async def run(connection: aiosqlite.Connection, work: Callable[[Connection], T]) -> T:
    """Run a whole function on a connection's thread, where aiosqlite would run each statement."""
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


def role_ids(member: object) -> list[int]:
    """Return the ids of a member's roles.

    Member.roles drops the roles that aren't cached, which is all of them for a user install.
    """
    return list(member._roles)  # type: ignore[attr-defined]


def command_reader(http: object) -> Callable[[int, int | None], Awaitable[list[dict[str, Any]]]]:
    """Return a function that fetches the registered commands just as Discord sends them.

    CommandTree.fetch_commands misreads `contexts` and `integration_types`, dropping each 0.
    """
    try:
        everywhere = http.get_global_commands  # type: ignore[attr-defined]
        in_server = http.get_guild_commands  # type: ignore[attr-defined]
    except AttributeError as error:
        raise _missing(type(http), str(error.name)) from None
    return lambda app, server: in_server(app, server) if server else everywhere(app)
