"""Every stage writes what it finds here, so that nothing is overwritten or lost."""

from bot.rules.base.errors import Refusal
from bot.rules.base.text import label_of, quoted
from bot.rules.sheets.reader.vocabulary import Vocabulary
from bot.rules.sheets.reading import Reading

MOST_ENTRIES = 500


class Findings:
    def __init__(self, known: Vocabulary) -> None:
        self.known, self.reading = known, Reading()
        self.values = self.reading.values
        self.line = 0  # This is the line being read. Some text is only given up on later.
        self._kept: list[tuple[int, str]] = []
        self._entries = 0

    def count_entry(self) -> None:
        self._entries += 1
        if self._entries > MOST_ENTRIES:
            raise Refusal(
                f"A stat block can have at most {MOST_ENTRIES:,} ratings and other entries."
            )

    def keep(self, text: str, line: int | None = None) -> None:
        if text := text.replace("\t", " ").strip():
            self._kept.append((self.line if line is None else line, text))

    def remark(self, sentence: str) -> None:
        if sentence not in self.reading.remarks:
            self.reading.remarks.append(sentence)

    def set(self, name: str, value: object, text: str) -> bool:
        """The first value stands, and the text of a different one is kept."""
        first = self.values.setdefault(name, value)
        if first != value:
            self.remark(f"{label_of(name)} is given twice: kept {first}, not {quoted(text)}.")
            self.keep(text)
        return bool(first == value)

    def kept(self) -> list[str]:
        return [text for _, text in sorted(self._kept, key=lambda each: each[0])]

    def finished(self) -> Reading:
        self.reading.passed_over = self.kept()
        return self.reading
