"""The dice's pictures ship in this folder, and are uploaded to the application once."""

import logging
from importlib.resources import files

import discord

from bot.ui.delivery import FAILURES, cause_of
from bot.ui.render.dice import learn_emoji

log = logging.getLogger(__name__)


def pictures() -> dict[str, bytes]:
    drawn = (each for each in files(__name__).iterdir() if each.name.endswith(".png"))
    return {each.name.removesuffix(".png"): each.read_bytes() for each in drawn}


async def upload_missing(client: discord.Client) -> None:
    """If Discord will not take them, dice stay as figures until the next start."""
    known: list[discord.Emoji] = []
    try:
        known = await client.fetch_application_emojis()
        uploaded = {each.name for each in known}
        for name, image in sorted(pictures().items()):
            if name not in uploaded:
                known.append(await client.create_application_emoji(name=name, image=image))
    except FAILURES as error:
        log.info("Some dice are shown as figures, since their emoji failed: %s", cause_of(error))
    learn_emoji({each.name: str(each) for each in known})
