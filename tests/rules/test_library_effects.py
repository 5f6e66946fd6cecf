"""Each clause in the libraries is played with and without, and must change what it names."""

import re

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.turns import actions_left
from bot.rules.dice.roller import Roller
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Round
from bot.rules.sheets.clauses import clauses_in
from bot.rules.sheets.powers import Power, Targets
from bot.rules.systems.apocalypse import commands as w20
from bot.rules.systems.apocalypse.weapons import weapons_of
from bot.rules.systems.werewolf5 import commands as w5
from tests.support.commands import AddGear, Gnosis, Shift
from tests.support.game import Game, step_for

COMMANDS = {"apocalypse": w20, "werewolf5": w5}
WOUNDS = {
    "apocalypse": ("bashing", "lethal", "aggravated"),
    "werewolf5": ("superficial", "aggravated"),
}
POINTS = {"apocalypse": "willpower", "werewolf5": "willpower_superficial"}
WEAPONS = {
    **dict.fromkeys(("", "attack", "claws"), "claw"),
    **dict.fromkeys(("natural attack", "natural attacks"), "bite"),
    **dict.fromkeys(("ranged attack", "ranged attacks"), "pistol"),
    "melee": "knife",
}
STRIKES = {*WEAPONS, "bite", "grapple", "hold", "tackle"} - {"", "melee"}
ROLLS = ("dice", "difficulty", "trait")
TRAITS = {"": "wits", "all": "wits", "mental": "wits", "social": "charisma", "physical": "stamina"}
CLAUSES = [
    pytest.param(system, entry, index, id=f"{system}: {entry.name}: {words}")
    for system in COMMANDS
    for entry in RULEBOOK.playable[system].sheet.built_in_library().values()
    for index, words in enumerate(clauses_in(entry.effect))
]


class Trial:
    """One use of a power. It notes only dice and difficulties, as a reply may merely claim."""

    def __init__(self, system, entry, clause):
        self.game, self.system, self.clause = Game(), system, clause
        self.commands, self.seen = COMMANDS[system], []
        forms = clause.change.forms if clause.change else ()
        fights = clause.change and (clause.change.on in STRIKES or clause.change.what not in ROLLS)
        self.form = forms[0] if forms else "crinos" if fights else "homid"
        self.user, self.other = self.fighter(), self.fighter()
        if "essence" in entry.plan.cost:
            self.user = self.game.add(system, kind="spirit", rage=4, gnosis=4, health_levels=20)
        self.conditions = {c.change.when for c in entry.plan.clauses if c.change} - {""}
        own = clause.on_user or clause.always or entry.is_always_on or entry.targets is Targets.SELF
        self.holder, self.foe = (self.user, self.other) if own else (self.other, self.user)

    def fighter(self):
        player = self.game.add(self.system).set(form=self.form, glory=3, honor=3, wisdom=3)
        if self.system == "werewolf5":
            return player.set(rage=3, strength=1, brawl=0, stamina=5, willpower_superficial=1)
        pools = {"rage": 4, "gnosis": 4, "willpower": 4}
        skills = "melee firearms athletics science computer technology medicine occult enigmas"
        player.set(**dict.fromkeys([*skills.split(), "rituals", "subterfuge"], 2), health_levels=20)
        return player.set(**pools, **{f"{pool}_max": 6 for pool in pools})

    def run(self, step, face):
        rolled = []
        dice = Roller(lambda sides: rolled.append(sides) or face)
        told = self.game.run([step], gm=True, dice=dice)
        if told.rolls:
            self.seen.append((len(rolled), re.findall(r"difficulty (\d+)", told.text)[:1]))
        return told

    def do(self, player, action, at=None, face=9):
        if "holding" in getattr(type(action), "model_fields", ()):
            action = action.replace(holding=dict.fromkeys(self.conditions, True))
        return self.run(step_for(player.character, action, at and at.id), face)

    def press(self, player, wanted, face=9):
        for prompt in player.character.prompts:
            for button in prompt.buttons:
                if re.search(wanted, button.label) and not button.closed:
                    where = {"who": player.id, "target": button.target, "answers": prompt.key}
                    return self.run(Step(action=button.action, **where), face)
        return None

    def use(self, power):
        clause = self.clause
        self.user.set(powers=[power.model_dump()])
        if clause.does == "heal":
            self.holder.set(**{clause.of or WOUNDS[self.system][0]: 2})
        if clause.does == "end" and clause.of == "held":
            self.do(self.foe, self.commands.Attack(weapon="hold"), self.holder)
            self.press(self.holder, "^Take it")
            self.press(self.holder, "^(Apply|Accept)")
        elif clause.does == "end":
            frenzy = self.system == "werewolf5" or {"kind": "berserk"}
            self.holder.set(form="crinos", frenzy=frenzy)
        if power.is_always_on or clause.always:
            return
        # Every die is a 6, so a target with only one cannot match the user.
        if "willpower" in power.resist and self.system == "apocalypse":
            self.other.set(willpower=1, willpower_max=1)
        easiest = {"difficulty": 2 if self.system == "apocalypse" else 1} if power.pool else {}
        alone = power.targets is Targets.SELF
        use = self.commands.Use(name=power.name, **easiest)
        self.do(self.user, use, None if alone else self.other, face=6)
        self.settle(self.user, self.other)

    def settle(self, attacker, victim, defence="^Take it"):
        self.press(attacker, "^Keep")
        self.press(victim, defence, face=3)
        self.press(victim, "^Keep")
        self.press(attacker, "^Roll damage")
        self.press(victim, "^Soak", face=3)
        self.press(victim, "^(Apply|Accept)")

    def wounds(self, player):
        return [getattr(player.sheet, kind) for kind in WOUNDS[self.system]]

    def blow(self, attacker, victim, weapon, **how):
        self.do(attacker, self.commands.Attack(weapon=WEAPONS.get(weapon, weapon)), victim)
        self.settle(attacker, victim, **how)
        return self.seen, self.wounds(victim)

    def roll(self, change):
        holder, on = self.holder, change.on
        if on in STRIKES:
            return self.blow(holder, self.foe, "punch" if self.form == "homid" else on)
        if on == "defence":
            weapon = "pistol" if re.search("ranged|projectile|missile", change.when) else "punch"
            self.blow(self.foe, holder, weapon, defence="^Dodge")
        elif on in ("rage", "shift", "sidestep"):
            rolls = {"rage": w20.Rage(), "shift": Shift(form="lupus", pay="roll")}
            self.do(holder, rolls.get(on) or Gnosis(use="sidestep", difficulty=6), face=3)
        else:
            self.do(
                holder,
                self.commands.Pool(
                    size=f"{TRAITS.get(on, on)} + 2"
                    if change.what == "trait"
                    else TRAITS.get(on, on)
                ),
            )
        if change.when:
            self.press(holder, re.escape(change.when[:30]))
        return self.seen

    def outcome(self):
        holder, foe, change = self.holder, self.foe, self.clause.change
        self.seen = []
        if not change:
            return self.state()
        match change.what:
            case "dice" | "difficulty" | "trait":
                return self.roll(change)
            case "soak" | "to be hit":
                return self.blow(foe, holder, "silver" if change.on == "all" else change.on)
            case "initiative":
                return self.game.fight(holder, faces="5").outcome
            case "health":
                return holder.sheet.boxes()[0].size
            case "regenerate":
                holder.set(form="homid", lethal=3)
                self.game.run([Step(who=holder.id, action=Round())], dice=Roller(lambda _: 3))
                return self.wounds(holder)
            case "ignore wounds":
                holder.set(health_levels=7).set(lethal=holder.sheet.track_length - 3)
                self.do(holder, self.commands.Pool(size="strength"))
                return self.seen
            case "actions":
                self.game.fight(holder, faces="5")
                return actions_left(holder.character)
            case "cannot":
                return self.may_attack()
            case "ignore armour":
                self.do(foe, AddGear(name="Plate", soak=3))
            case "wield":
                holder.set(form="homid")
                return WEAPONS.get(change.on, change.on).casefold() in {
                    each.name.casefold() for each in weapons_of(holder.sheet).values()
                }
            case "deals aggravated" if change.on in ("claws", "bite"):
                holder.set(form="glabro")
        return self.blow(holder, foe, change.on)

    def may_attack(self):
        try:
            self.do(self.holder, self.commands.Attack(target="x"))
        except Refusal:
            return False
        return True

    def state(self):
        sheet, clause = self.holder.sheet, self.clause
        if clause.does in ("impose", "end", "cross"):
            return sheet.states(), [each.id for each in sheet.effects if each.id == clause.of]
        if clause.does in ("regain", "gain", "lose"):
            return getattr(sheet, POINTS[self.system] if clause.of == "willpower" else clause.of)
        return self.wounds(self.holder)


@pytest.mark.parametrize(("system", "entry", "index"), CLAUSES)
def test_a_clause_changes_what_it_names(system, entry, index):
    def outcome(clauses):
        trial = Trial(system, entry, entry.plan.clauses[index])
        figures = {name: getattr(entry, name) for name in Power.model_fields if name != "plan"}
        # A power with no figures at all would follow the library again.
        trial.use(Power(**figures | {"effect": ", ".join(clauses), "gm_part": "the rest"}))
        return trial.outcome()

    clauses = clauses_in(entry.effect)
    assert outcome(clauses) != outcome(clauses[:index] + clauses[index + 1 :])
