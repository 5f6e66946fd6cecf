"""A sheet is reviewed under bold labels: by a GM who approves it, or by whoever imports it."""

import io
from bisect import bisect_left

from bot.rules.base.text import clip
from bot.table.approval.reviewing import Labelled
from bot.table.transfer.review import Parts, Review
from bot.ui.render.markup import bold, escape
from bot.ui.render.mentions import tappable
from bot.ui.render.reply import Reply, notice

_LONGEST_PART, _LONGEST_LABEL = 850, 30
_FOOTER = "Nothing is saved yet. Once it is, /sheet edit mends anything."


def labelled_reply(question: Labelled) -> Reply:
    title, *lines = question.message.split("\n")
    shown, last = [bold(title)], ""
    for line in lines:
        label, colon, text = line.partition(": ")
        if not colon or len(label) > _LONGEST_LABEL:
            label, text = "", line
        text = tappable(escape(text))
        if label and label == last:  # Several findings of one kind share their label.
            shown[-1] += f" {text}" if shown[-1].endswith(".") else f"; {text}"
        else:
            shown.append(f"{bold(f'{label}:')} {text}" if label else text)
        last = label
    return notice(*shown)


def review_replies(review: Review) -> tuple[Reply, list[Reply]]:
    """An import's review is one message. What it has no room for follows as a file."""

    def within(room: int) -> Reply:
        panels = [[bold(review.message)], _lines(review.read, room), _lines(review.doubts, room)]
        return Reply(panels, plain=False, footer=_FOOTER)

    rooms = range(_LONGEST_PART, 9, -10)
    fits = bisect_left(rooms, True, key=lambda room: within(room).fits_one_message())
    room = rooms[min(fits, len(rooms) - 1)]
    parts, files = {**review.read, **review.doubts}, {}
    if any(len(text) > room for text in parts.values()):
        files["review.txt"] = "\n\n".join(f"{title}: {text}" for title, text in parts.items())
    if review.cut:
        files["review.txt"] = f"{files.get('review.txt', '')}\n\nCut from the notes: {review.cut}"
    whole = notice("The review is shortened. Here is all of it, with any text that was cut.")
    whole.files = {name: io.BytesIO(text.encode()) for name, text in files.items()}
    return within(room), [whole] if files else []


def _lines(parts: Parts, room: int) -> list[str]:
    return [f"{bold(f'{title}:')} {escape(clip(text, room))}" for title, text in parts.items()]
