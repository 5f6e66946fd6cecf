"""The `ragebot` command reads its arguments and settings here, and then runs a subcommand."""

import argparse
import re
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from pydantic import ValidationError

from bot.host import commands, logs
from bot.host.commands import Failure
from bot.host.settings import Settings


def main(argv: list[str] | None = None) -> int:
    arguments = vars(_parser().parse_args(argv))
    try:
        settings = _settings()
        logs.set_up(settings.log_level, settings.token)
        arguments.pop("command")(settings, **arguments)
    except Failure as failure:
        print(f"ragebot: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("ragebot", description="Dice for werewolves and berserkers.")
    parser.add_argument("--version", action="version", version=version("ragebot"))
    subparsers = parser.add_subparsers(required=True, metavar="command")

    def add(name: str, command: Callable[..., None]) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(command=command)
        return subparser

    add("run", commands.run).add_argument(
        "--or-demo", action="store_true", help="start the demo if no token is set"
    )
    add("demo", commands.demo).add_argument("--port", type=int, help="default: any free one")
    add("backup", commands.backup).add_argument(
        "to", nargs="?", type=Path, help="a file or folder; default: backups, beside the database"
    )
    copy = add("copy-db", commands.copy_db)
    copy.add_argument("source", nargs="?", help="a database URL; default: DATABASE_URL")
    copy.add_argument("target", help="the URL of an empty database")
    add("erase", commands.erase).add_argument("user", type=int, help="the member's Discord id")
    erase_server = add("erase-server", commands.erase_server)
    erase_server.add_argument("server", type=int, help="its Discord id")
    add("health", commands.health)
    add("doctor", commands.doctor).add_argument(
        "channel", nargs="?", type=_channel_id, help="the id or link of a channel to try posting in"
    )
    return parser


def _channel_id(text: str) -> int:
    if not (found := re.fullmatch(r"(?:.*/channels/[0-9]+/|<#)?([0-9]{15,20})[>/]?", text.strip())):
        raise argparse.ArgumentTypeError("right-click a channel in Discord, and choose Copy Link")
    return int(found[1])


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        name = f"{str(fault['loc'][0]).upper()}: " if fault["loc"] else ""
        if fault["type"].startswith("url_"):
            raise Failure(f"{name}give a whole address, beginning with https://.") from None
        raise Failure(name + fault["msg"].removeprefix("Value error, ")) from None
    except (UnicodeError, OSError):
        raise Failure("cannot read .env. Check that it is readable and saved as UTF-8.") from None
