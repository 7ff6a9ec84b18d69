"""The command line."""

import argparse
import io
import re
import sys
from pathlib import Path

from bot import app, config, text
from bot.errors import HostError
from bot.features.archive.export import Format
from bot.host import backups, demo, inspection, maintenance, run

_FORMATS = {form.lower(): form for form in Format}
_BACKUPS = "Older backups and replicas still hold the data."
_NONE_TO_PRUNE = "No server that has games is known to have removed the bot."


def _id(typed: str) -> str:
    found = re.fullmatch(r"(?:<[@#]!?)?([1-9][0-9]{0,19})>?", typed.strip())
    # A game stores "the opposition" as user 1.
    if not found or found[1] == "1":
        raise argparse.ArgumentTypeError(
            f"{typed} is not a Discord id; turn on Developer Mode, and use Copy ID"
        )
    return found[1]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fatebot",
        description="A Discord bot for play-by-post games. With no command, runs the bot.",
        epilog="Settings come from the environment, or from .env in the working directory.",
    )
    parser.add_argument("--version", action="version", version=inspection.version())
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    trial = commands.add_parser("demo", help="try the bot in a browser, with no token")
    trial.add_argument("--v20", action="store_true", help="start with a cast of vampires")
    trial.add_argument("--port", type=int, help="default: any free port")
    trial.add_argument("--no-browser", action="store_true", help="only print the address")
    for name, purpose in (
        ("backup", "copy the database to FILE, even while the bot runs"),
        ("restore", "replace the database with FILE, keeping the old one"),
    ):
        commands.add_parser(name, help=purpose).add_argument("file", metavar="FILE", type=Path)
    export = commands.add_parser("export", help="write one game to a file, or list the games")
    export.add_argument("channel", nargs="?", help="the id of the game's channel")
    export.add_argument("--format", type=str.lower, choices=_FORMATS, default="json")
    export.add_argument("--secrets", action="store_true", help="include hidden entries")
    export.add_argument(
        "--output", "-o", type=Path, help="default: fatebot-CHANNEL.json or the like"
    )
    load = commands.add_parser("import", help="load an export that is too large for /game import")
    load.add_argument("channel", type=_id, help="the id of a channel with no game")
    load.add_argument("files", metavar="FILE", type=Path, nargs="+", help="JSON, or all its zips")
    load.add_argument("--server", type=_id, help="the id of the channel's server, for prune")
    forget = commands.add_parser("forget", help="remove a person's id, name and words for good")
    forget.add_argument("user", metavar="USER_ID", type=_id)
    prune = commands.add_parser("prune", help="list the games of servers that removed the bot")
    prune.add_argument(
        "--erase", metavar="SERVER_ID", type=_id, nargs="*", help="erase them, or only those named"
    )
    commands.add_parser("doctor", help="check the settings and the database")
    return parser


def _dispatch(given: argparse.Namespace) -> int:
    if given.command == "demo":
        demo.demo(given.port, not given.no_browser, given.v20)
        return 0
    settings = config.load()
    app.registry()
    match given.command:
        case "backup":
            backups.backup(settings.database, given.file)
            print(f"Backed up {settings.database} to {given.file}.")
        case "restore":
            kept = backups.restore(settings.database, given.file)
            print(f"Restored {given.file}." + (f" The old database is now {kept}." if kept else ""))
        case "export" if given.channel:
            form = _FORMATS[given.format]
            target = given.output or Path(f"fatebot-{given.channel}{form.suffix}")
            inspection.export_game(settings.database, given.channel, form, given.secrets, target)
            print(f"Wrote {target}, {'with' if given.secrets else 'without'} secrets.")
        case "export":
            print("\n".join(inspection.list_games(settings.database)) or "There are no games yet.")
        case "import":
            count, remarks = maintenance.import_game(
                settings.database, given.channel, given.server, given.files
            )
            print(
                f"Imported {text.count(count, 'entry', 'entries')} into {given.channel}.", *remarks
            )
        case "forget":
            count = maintenance.forget(settings.database, given.user)
            done = f"Forgot {given.user} in {text.count(count, 'game')}. {_BACKUPS}"
            print(done if count else f"No game knows {given.user}.")
        case "prune" if given.erase is None:
            print("\n".join(inspection.list_absent(settings.database)) or _NONE_TO_PRUNE)
        case "prune":
            servers = maintenance.prune(settings.database, given.erase)
            games = text.count(sum(len(server.games) for server in servers), "game")
            done = f"Erased {games} of {text.count(len(servers), 'server')}. {_BACKUPS}"
            print(done if servers else _NONE_TO_PRUNE)
        case "doctor":
            findings = inspection.doctor(settings)
            for fine, finding in findings:
                print(f"{'ok' if fine else 'PROBLEM':8}{finding}")
            return 0 if all(fine for fine, _ in findings) else 1
        case _:
            run.run(settings)
    return 0


def main() -> int:
    """Run the command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows can't carry every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _dispatch(_parser().parse_args())
    except HostError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
