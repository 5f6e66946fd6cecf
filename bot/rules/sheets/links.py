"""A sheet can link to a picture. Discord fetches and shows it, and the bot never does."""

from pydantic import HttpUrl, ValidationError

from bot.rules.base.text import tidy

LONGEST_LINK = 500
_NOT_A_LINK = "A portrait is a picture's whole address, such as https://example.com/mara.png."


def checked_link(typed: str) -> str:
    """Discord refuses a whole message if one address in it is malformed."""
    # People put angle brackets round a link to stop Discord from showing it.
    if not (text := tidy(typed).removeprefix("<").removesuffix(">")):
        return ""
    try:
        url = HttpUrl(text)
    except ValidationError:
        raise ValueError(_NOT_A_LINK) from None
    site, _, ending = (url.host or "").rpartition(".")
    has_a_domain = site and ending[:1].isalpha()
    if url.scheme != "https" or url.username or not has_a_domain or len(str(url)) > LONGEST_LINK:
        raise ValueError(_NOT_A_LINK)
    return str(url)
