"""Discord's terms ask that members can find out who runs this copy of the bot."""

from typing import NamedTuple

from discord.utils import escape_markdown


class Host(NamedTuple):
    privacy_url: str = ""
    contact: str = ""

    def lines(self) -> list[str]:
        policy = [f"Privacy policy: <{self.privacy_url}>"] if self.privacy_url else []
        contact = f"Problems and requests go to the bot's host: {escape_markdown(self.contact)}"
        return [*policy, contact] if self.contact else policy
