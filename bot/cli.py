"""`blackjack-bot`. Each command imports what it needs, since discord.py is slow to load."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from bot import __version__
from bot.host import exits, signals
from bot.host.exits import SetupError


def main(argv: Sequence[str] | None = None) -> int:
    signals.interrupt()
    args = _parser().parse_args(argv)
    runs_until_stopped = args.command in (None, "demo")
    try:
        if runs_until_stopped:
            signals.exit_at_once()
        if args.command != "verify":
            from bot.host import libraries

            libraries.load()
        match args.command:
            case "demo":
                return _demo()
            case "verify":
                from bot.verify import verify

                return verify(args.file)
            case "backup":
                from bot.host.data_commands import backup

                return backup(args.file)
            case "restore":
                from bot.host.data_commands import restore

                return restore(args.file)
            case "check":
                from bot.host.data_commands import check

                return check()
            case "doctor":
                from bot.host.doctor import doctor

                return doctor(args.channel, args.remove_leftovers)
            case _:
                return _run()
    except SetupError as error:
        print(error, file=sys.stderr)
        return exits.SETUP_ERROR
    except KeyboardInterrupt:
        # Ctrl-C is the normal way to end the bot or the demo. Any other command is left unfinished.
        return exits.OK if runs_until_stopped else exits.INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackjack-bot",
        description="Multiplayer blackjack for Discord. With no command, this runs the bot.",
        epilog="Settings come from the environment, or from .env in the working folder: "
        "DISCORD_TOKEN, BLACKJACK_DB (default blackjack.db), BLACKJACK_BACKUPS (a folder for "
        "daily backups, or off; default backups, beside the database), "
        "BLACKJACK_LOG_LEVEL (default INFO), HTTPS_PROXY and NO_PROXY.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    add("demo", "play in your browser on a simulated Discord, with no token")
    add("verify", "replay a round's record and check it").add_argument(
        "file", metavar="FILE", type=Path, help="the file that /verify attached"
    )
    add("backup", "copy the database, also while people play").add_argument(
        "file", metavar="FILE", type=Path, help="a name for the copy, not yet in use"
    )
    add(
        "restore", "put a backup in the database's place, and set the present one aside"
    ).add_argument("file", metavar="FILE", type=Path, help="the backup, which stays where it is")
    add("check", "check the database, and every balance against the ledger")
    doctor = add("doctor", "check the set-up, here and at Discord, and say how to fix it")
    doctor.add_argument(
        "--channel", metavar="ID", type=int, help="also post, edit and delete a sample board there"
    )
    doctor.add_argument(
        "--remove-leftovers",
        action="store_true",
        help="remove the commands that another program left in servers under this bot's name",
    )
    return parser


def _run() -> int:
    from bot.host import logs, settings

    given = settings.read()
    level, database, token = given.log_level(), given.database(), given.token()
    backups = given.backups()
    if not token:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            raise SetupError(settings.no_token())
        from bot.host.welcome import welcome

        token = welcome()
    logs.start(level, token)
    from bot.host.serving import serve

    return serve(token, database, backups)


def _demo() -> int:
    try:
        from bot.demo import main as demo
    except ModuleNotFoundError as error:
        raise SetupError(
            f"The demo needs packages that aren't installed ({error.name}). In the project's "
            'folder, run `./run demo`, or `pip install ".[demo]"` and try again.'
        ) from None
    signals.interrupt()
    return demo()
