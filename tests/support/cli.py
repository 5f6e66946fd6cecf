"""This module runs a `ragebot` subcommand against the stand-in."""

import sys

TOKEN = "a.secret.token"


async def finished(discord, *argv, **env):
    """Return the exit code and output of a run that ends by itself."""
    discord.log.write_text("")
    process = await discord.spawn(
        sys.executable, "ragebot", *argv, env={"DISCORD_TOKEN": TOKEN} | env
    )
    code = await process.wait()
    discord.bots.remove(process)
    output = discord.log.read_text()
    assert TOKEN not in output and "hunter2" not in output
    return code, [line for line in output.splitlines() if " INFO " not in line]
