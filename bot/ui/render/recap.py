"""A recap is a short account of a session, which always fits one message."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.rules.base.text import clip, count, first_few, numeral, series, those_true
from bot.table.history.story import Deed, Fight
from bot.table.queries.recap import Recap
from bot.table.service import Reader
from bot.ui.render.markup import bold, escape
from bot.ui.render.reply import Reply

MOST_WORDS = 300
# Each step gives how long a list can be, and how many words a name can have.
_EVER_SHORTER = ((8, 12), (6, 8), (4, 8), (3, 6), (2, 6), (2, 3), (1, 3), (1, 1))
_LETTERS_IN_A_WORD = 12
_COPY_NUMBER = re.compile(r" \d+$")


def recap(found: Recap, reader: Reader) -> Reply:
    for most, words in _EVER_SHORTER:
        lines = _Teller(found, most, words).lines()
        reply = Reply([lines], reader.plain, footer=" ".join(_cautions(found)))
        short = len(" ".join([*lines, reply.footer]).split()) <= MOST_WORDS
        if short and replace(reply, plain=True).fits_one_message():
            break
    return reply


def _cautions(found: Recap) -> list[str]:
    story = found.story
    idle = "They have not played" if story.about else "Nothing has been played"
    cautions = {
        f"{idle} in the new session yet.": found.is_of_the_last_session,
        f"It began earlier, but this tells only the last {found.cut_at} actions.": found.cut_at,
        "Play from before the bot's upgrade is told only in part.": story.has_old_play,
        "This has secrets in it, so read it before you share it.": story.has_secrets,
    }
    return those_true(cautions)


def _times(times: int) -> str:
    return {1: "", 2: " twice"}.get(times, f" {times} times")


@dataclass(frozen=True)
class _Teller:
    found: Recap
    most: int
    words: int

    def lines(self) -> list[str]:
        story = self.found.story
        title = "The last session" if self.found.is_of_the_last_session else "This session"
        if story.about in self.found.names:
            title += f", for {self._name(story.about)}"
        paragraphs = [self._who(), *self._fights(), self._misfortunes(), self._powers_and_botches()]
        paragraphs += [self._awards(), self._renown_and_rank()]
        told = [escape(text) for each in paragraphs if (text := " ".join(each))]
        nothing = "Nothing worth retelling happened." if story.played else "Nothing was played."
        return [bold(title), *(told or [nothing])]

    # These methods make the paragraphs, a sentence at a time.

    def _who(self) -> Iterator[str]:
        story = self.found.story
        if story.players:
            yield f"{self._names(story.players, most=3 * self.most)} played."
        foes = {id for _, foes in self.found.fights for id in foes}
        if met := [id for id in story.met if id not in foes and id != story.about]:
            were = "were" if met[1:] else "was"
            yield f"{self._names(met)} {were} there{' too' if story.players else ''}."

    def _fights(self) -> Iterator[Iterable[str]]:
        told = self.found.fights[-self.most :]
        if earlier := len(self.found.story.fights) - len(told):
            yield [f"There {'was' if earlier == 1 else 'were'} {count(earlier, 'earlier fight')}."]
        for nth, (fight, foes) in enumerate(told):
            yield self._fight("Another" if nth or earlier else "A", fight, foes)

    def _fight(self, article: str, fight: Fight, foes: Sequence[int]) -> Iterator[str]:
        against = f" against {self._names(foes)}" if foes else ""
        how_far = f"reached round {fight.rounds}" if fight.rounds else "was under way"
        length = f"lasted {count(fight.rounds, 'round')}" if fight.ended else how_far
        yield f"{article} fight{against} {length}."
        yield from self._falls(fight.fallen, "fell")

    def _falls(self, fallen: Mapping[int, bool], verb: str) -> Iterator[str]:
        if down := [id for id, rose in fallen.items() if not rose]:
            yield f"{self._names(down)} {verb}."
        if risen := [id for id, rose in fallen.items() if rose]:
            yield f"{self._names(risen)} {verb}, but rose again."

    def _misfortunes(self) -> Iterator[str]:
        story = self.found.story
        yield from self._falls(story.fallen, "fell outside a fight")
        chosen = Counter({id: n for id, n in story.frenzies.items() if id in self.found.berserkers})
        if lost := story.frenzies - chosen:
            yield f"{self._with_times(lost)} lost control."
        if chosen:
            yield f"{self._with_times(chosen)} went berserk."
        if story.scars:
            scars = "battle scars" if story.scars.total() > 1 else "a battle scar"
            yield f"{self._names(story.scars)} took {scars}."

    def _powers_and_botches(self) -> Iterator[str]:
        yield from self._deeds(self.found.powers, "used")
        yield from self._deeds(self.found.failed_powers, "failed at")
        yield from self._deeds(self.found.story.botches, "botched")

    def _deeds(self, deeds: Counter[Deed], verb: str) -> Iterator[str]:
        """The players' deeds come first, and then those that were done most often."""
        by_doer: dict[int, list[str]] = {}
        for (who, what), times in deeds.most_common():
            by_doer.setdefault(who, []).append(self._short(what) + _times(times))
        doers = self._players_first(by_doer)
        for who in doers[: self.most]:
            yield f"{self._name(who)} {verb} {first_few(by_doer[who], min(self.most, 3))}."
        if rest := doers[self.most :]:
            yield f"{count(len(rest), 'other')} {verb} some too."

    def _awards(self) -> Iterator[str]:
        story = self.found.story
        earners: dict[str, list[int]] = {}
        for who, totals in self.found.awards.items():
            if amounts := [f"{numeral(total)} {what}" for what, total in totals.items()]:
                earners.setdefault(series(amounts, "and"), []).append(who)
        groups = sorted(earners.items(), key=lambda each: -len(each[1]))
        for amount, ids in groups[: self.most]:
            yield f"{self._names(ids)} {'each got' if ids[1:] else 'got'} {amount}."
        if rest := sum(len(ids) for _, ids in groups[self.most :]):
            yield f"{count(rest, 'other')} had awards too."
        if reasons := [f"“{self._short(each, 2 * self.words)}”" for each in story.reasons]:
            yield f"Awards were for {first_few(reasons, self.most)}."

    def _renown_and_rank(self) -> Iterator[str]:
        story = self.found.story
        for verb, sign in (("gained", 1), ("lost", -1)):
            if ids := [id for id, change in story.renown.items() if change * sign > 0]:
                yield f"{self._names(ids)} {verb} permanent Renown."
        if ranks := [f"{self._name(id)} reached Rank {rank}" for id, rank in story.ranks.items()]:
            yield f"{first_few(ranks, self.most)}."

    # These methods keep names and lists short.

    def _short(self, text: str, words: int = 0) -> str:
        most, parts = words or self.words, text.split()
        kept = " ".join(parts[:most]) + ("…" if parts[most:] else "")
        return clip(kept, most * _LETTERS_IN_A_WORD)

    def _name(self, id: int) -> str:
        return self._short(self.found.names[id])

    def _players_first(self, ids: Iterable[int]) -> list[int]:
        return sorted(ids, key=lambda id: self.found.story.cast[id].npc)

    def _with_times(self, times: Counter[int]) -> str:
        names = [
            self._name(id) + (f" ({_times(times[id]).strip()})" if times[id] > 1 else "")
            for id in self._players_first(times)
        ]
        return first_few(names, self.most)

    def _names(self, ids: Iterable[int], most: int = 0) -> str:
        """Name some characters. NPCs such as Guard 1 and Guard 2 become Guard ×2."""
        alike: dict[str | int, list[int]] = {}
        for id in self._players_first(ids):
            is_npc = self.found.story.cast[id].npc
            kind = _COPY_NUMBER.sub("", self.found.names[id]) if is_npc else id
            alike.setdefault(kind, []).append(id)
        groups, most = [*alike.items()], most or self.most
        names = [
            f"{self._short(str(kind))} ×{len(group)}" if group[1:] else self._name(group[0])
            for kind, group in groups[:most]
        ]
        rest = sum(len(group) for _, group in groups[most:])
        return series([*names, *([f"{rest} more"] if rest else [])], "and")
