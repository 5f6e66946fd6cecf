"""Differences and totals, as text."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import zip_longest
from textwrap import indent

from tests.compare.tables import EXTRAS, NAMES

STEPS_BEFORE = 6
VARYING = re.compile("|".join([r"\d+", *(rf"\b{name}\b" for name in (*NAMES, *EXTRAS))]))


def differing_lines(old, new):
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield from zip_longest(old[a:b], new[c:d], fillvalue="")


class Report:
    def __init__(self):
        self.steps, self.accepted = Counter(), Counter()  # These go by system and command.
        self.wordings, self.examples = Counter(), {}
        self.ended = self.trouble = self.dice = self.sheets = 0

    def count(self, step, facts):
        self.steps[step.system, step.name] += 1
        self.accepted[step.system, step.name] += not facts.get("refused", True)
        self.dice += len(facts.get("dice", ()))

    def facts_differ(self, where, steps, differences, old, new):
        self.ended += 1
        print(f"\nFACTS differ at {where}")
        for number, step in list(enumerate(steps, 1))[-STEPS_BEFORE - 1 :]:
            print(f"  {number:4} {step}")
        for name, (was, now) in differences.items():
            print(f"  {name}\n    old: {was}\n    new: {now}")
        for side, seen in (("old", old), ("new", new)):
            print(f"  The {side} side showed:", indent("\n".join(seen.wording), "    | "), sep="\n")

    def both_failed(self, where, step):
        self.trouble += 1
        print(f"\nBoth sides failed at {where}: {step}")

    def compare_wording(self, where, old, new):
        """Lines that are alike but for their names and numbers make one group."""
        for pair in differing_lines(old, new) if old != new else ():
            group = tuple(VARYING.sub("_", line) for line in pair)
            self.wordings[group] += 1
            self.examples.setdefault(group, (where, *pair))

    def print_wording(self):
        for title, same_words in (("only in names or numbers", True), ("in words", False)):
            groups = [g for g, _ in self.wordings.most_common() if (g[0] == g[1]) == same_words]
            if groups:
                print(f"\nWORDING that differs {title}")
            for group in groups:
                where, old, new = self.examples[group]
                print(f"{self.wordings[group]:5} × first at {where}\n      - {old}\n      + {new}")

    def print_totals(self, seconds):
        for title, part in (("system", 0), ("command", 1)):
            steps, accepted = Counter(), Counter()
            for key, count in self.steps.items():
                steps[key[part]] += count
                accepted[key[part]] += self.accepted[key]
            cells = [f"{name:>22} {accepted[name]:5}/{steps[name]:<5}" for name in sorted(steps)]
            print(f"\nAccepted steps, by {title}")
            for at in range(0, len(cells), 3):
                print("".join(cells[at : at + 3]).rstrip())
        total = self.steps.total()
        print(
            f"\n{total} steps in {seconds:.0f} s, of which {self.accepted.total()} were accepted. "
            f"{self.dice} dice were drawn, and {self.sheets} exports were compared.\n"
            f"Sessions ended by a difference of fact: {self.ended}. "
            f"Lines worded differently: {self.wordings.total()}, in {len(self.wordings)} groups. "
            f"Steps that failed on both sides: {self.trouble}."
        )
