"""The log goes to standard error, with the token struck out."""

import logging


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._token, "[token]") if self._token else line


def set_up(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # The libraries' debug output holds interaction tokens and users' text, so it stays off.
    for name in ("bot", "cogs", "migrations"):
        logging.getLogger(name).setLevel(level)
    logging.getLogger("discord.client").addFilter(lambda r: "voice will NOT" not in r.getMessage())
