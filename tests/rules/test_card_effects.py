"""What the notes on the cards say, and the same for a server's own cards."""

from pathlib import Path

import pytest

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, validated
from bot.rules.engine.play import Referee
from bot.rules.sheets.conditions import BLINDED
from bot.rules.systems.apocalypse.card_effects import check_card
from bot.rules.systems.apocalypse.cards.card import Card
from bot.rules.systems.apocalypse.cards.content import effects_of
from bot.rules.systems.apocalypse.cards.spreadsheet import built_in, read_cards
from tests.rules.test_apocalypse import dice
from tests.support.commands import Attack, Dodge, Heal, Learn, PlayCard, Pool

OLD_EXPORT = Path(__file__).parents[1] / "fixtures" / "cards-with-notes.csv"


def own_card(**columns):
    return validated(Card, {"name": "Own", "ability": "brawl", "rage": 1, "damage": 1} | columns)


@pytest.fixture
def foe(game):
    return game.add("apocalypse", "Foe", dodge=3, stamina=5)


@pytest.fixture
def ready(game):
    def make(card, target, **fields):
        fields = {"rage": 10, "kailindo": 2, "melee": 5} | fields
        garou = game.add("apocalypse", "Ember", **fields)
        garou.do(Learn(card=card))
        game.fight(garou, foes=[target], faces="9 1" if target.sheet.system == "apocalypse" else 9)
        return garou

    return make


@pytest.fixture
def play(ready):
    def play(card, target, answer="Take it", faces="", **fields):
        garou = ready(card, target, **fields)
        garou.do(PlayCard(name=card), at=target)
        if answer:
            target.press(answer, faces)
        return garou

    return play


def test_blind_next_round_and_only_then(game, play, foe):
    play("Eyes Gouged", foe)
    assert "Blinded" in foe.shown and "next round" in foe.shown
    assert "difficulty 6" in foe.do(Pool(size=3), dice(0, 2)).text
    game.round()
    foe.refused("Blinded", Dodge())
    game.round()
    assert "Blinded" not in foe.shown


def test_a_lost_action_counts_from_when_the_card_was_played(game, play, foe):
    garou = play("Head Wound", foe, answer=None)
    game.round()
    foe.press("Take it")
    foe.refused("cannot act", Attack(), at=garou)
    game.round()
    assert not foe.sheet.loses_turn


def test_down_to_1_die_spares_willpower_and_ends_with_the_combat(game, play, foe):
    play("Nerve Cluster", foe)
    game.round(), game.round()
    assert len(foe.do(Pool(size=9), dice(0, 1)).rolls[0].faces) == 1
    foe.do(Pool(size="willpower"), dice(0, foe.sheet.willpower_max))
    game.passes("combat")
    assert len(foe.do(Pool(size=9), dice(0, 9)).rolls[0].faces) == 9


def test_down_to_1_die_on_an_extra(game, play):
    guard = game.add("extra", attack=7, health=9)
    garou = play("Vital Blow", guard, "Apply 4")
    assert len(guard.do(Attack(), dice(0, 7), at=garou).rolls[0].faces) == 7
    game.round()
    assert len(guard.do(Attack(), dice(0, 1), at=garou).rolls[0].faces) == 1


def test_down_to_1_die_in_the_5th_edition(game, play):
    other = game.add("werewolf5")
    play("Nerve Cluster", other, "Apply 1")
    assert len(other.do(Pool(size=6), "3").rolls[0].faces) == 1


@pytest.mark.parametrize("system", ["apocalypse", "extra", "dragonwarriors"])
def test_cannot_act_until_healed_in_any_game(game, play, system):
    target = game.add(system)
    play("Mangle", target, "Take it" if system == "apocalypse" else "Apply 6", form="crinos")
    game.passes("combat")
    target.do(Heal(amount=5))
    assert target.sheet.changes_to("cannot", ["act"])
    target.do(Heal(amount=1))
    assert not target.sheet.changes_to("cannot", ["act"])


@pytest.mark.parametrize(
    ("card", "successes", "loses"),
    [
        *[("Overextended Attack", 0, True), ("Overextended Attack", 2, True)],
        *[("Reckless Swing", 1, False), ("Reckless Swing", 2, True)],
    ],
)
def test_you_lose_next_rounds_action(game, play, foe, card, successes, loses):
    garou = play(card, foe, "Dodge", dice(successes, 5))
    assert not garou.sheet.loses_turn
    game.round()
    assert (garou.sheet.loses_turn, foe.sheet.loses_turn) == (loses, False)
    game.round()
    assert not garou.sheet.loses_turn


def test_a_secret_cards_drawback_is_told_only_to_the_gms(game, ready, foe, monkeypatch):
    garou, openly = ready("Reckless Swing", foe), game.referee
    with monkeypatch.context() as patch:
        secret = Referee(openly().rules, openly().now.replace(secret=True, number=99))
        patch.setattr(game, "referee", lambda gm: secret)
        garou.do(PlayCard(name="Reckless Swing"), at=foe)
    told = foe.press("Dodge", dice(2, 5))
    public = [event for event in told.events if event.audience is Audience.EVERYONE]
    assert public and not any(e.who == garou.id or "Reckless" in e.title + e.text for e in public)
    assert "/gm state: you cannot act next round" in told.text


def test_you_cannot_defend_this_round(game, play, foe):
    garou = play("Flying Tiger", foe)
    garou.refused("cannot defend", Dodge())
    game.round()
    assert garou.do(Dodge(), dice(1, 4)).outcome == "1 success"


def test_the_wound_cannot_be_healed_this_round(game, play, foe):
    play("Critical Blow", foe)
    foe.refused("cannot heal", Heal(amount=1))
    game.round()
    foe.do(Heal(amount=1))
    assert foe.sheet.damage == 1


def test_losing_equipment_disarms(play, foe):
    play("Dis-Arm", foe)
    assert "Disarmed" in foe.shown


def test_a_weapon_or_a_klaive_is_needed(game, ready, foe):
    garou = ready("Riposte", foe)
    garou.do(Learn(card="Cleft in Twain"))
    garou.refused("needs a weapon", PlayCard(name="Cleft in Twain"), at=foe)
    garou.refused("needs a klaive", PlayCard(name="Riposte", weapon="silver"), at=foe)
    garou.set(gear=[{"name": "Fang", "ability": "melee", "kind": "aggravated", "silver": True}])
    assert "1 aggravated" in garou.do(PlayCard(name="Riposte"), at=foe).text


def test_you_shift_to_crinos_for_nothing_more(play, foe):
    garou = play("Mantis Form", foe)
    assert (garou.sheet.form, garou.sheet.rage, foe.sheet.aggravated) == ("crinos", 9, 2)


@pytest.mark.parametrize(("form", "aggravated"), [("crinos", 2), ("hispo", 0)])
def test_aggravated_against_crinos(play, foe, form, aggravated):
    play("Fur Gnarl", foe.set(form=form))
    assert (foe.sheet.aggravated, foe.sheet.damage) == (aggravated, 2)


@pytest.mark.parametrize(("card", "lands"), [("Swipe", False), ("Careful Strike", True)])
def test_a_card_that_also_dodges_escapes_what_can_be_dodged(play, foe, card, lands):
    foe.do(Learn(card=card))
    garou = play("Evade and Strike", foe)
    foe.do(PlayCard(name=card), at=garou)
    assert garou.labels == ["Take it"] * lands


def test_an_own_card_can_take_points_and_time_each_part(game, play, foe, monkeypatch):
    card = own_card(effect="lose 2 rage, -1 dice attack for the combat, you cannot act next round")
    monkeypatch.setitem(built_in(), "own", card)
    rage = foe.sheet.rage
    garou = play("Own", foe)
    game.round()
    assert (foe.sheet.rage, garou.sheet.loses_turn) == (rage - 2, True)
    game.round()
    assert (foe.sheet.bonus_to("dice", ["attack"]), garou.sheet.loses_turn) == (-1, False)


def test_an_export_with_the_old_notes_gives_the_same_cards():
    assert read_cards(OLD_EXPORT.read_text("utf-8")) == [*built_in().values()]
    left = [card.name for card in built_in().values() if card.note]
    assert left == ["Fast Strike", "Forceful Wind", "Hamstringed", "Surprise Attack"]


def test_a_known_note_is_read_once_and_the_rest_is_kept():
    note = "target is BLIND next round. Howls; It can't be dodged at night"
    card = own_card(target_dice=-1, lasts="combat", note=note)
    assert (card.effect, card.lasts, card.no_dodge) == ("blinded next round", "combat", True)
    assert card.note == "Howls; It can't be dodged at night"
    assert Card.model_validate(card.model_dump()) == card


@pytest.mark.parametrize(
    ("columns", "why"),
    [
        ({"effect": "explodes"}, "effect: “explodes” is not known"),
        ({"if_dodged": "you explode"}, "if_dodged: “you explode” is not known"),
        ({"effect": "cannot act"}, "lasts must say"),
        ({"effect": "heal 1 per success"}, "plain numbers"),
        ({"effect": "2 lethal"}, "damage column"),
        ({"effect": "-1 dice flurb next round"}, "Own: .*flurb"),
    ],
)
def test_wording_that_a_card_cannot_run_is_refused(columns, why):
    with pytest.raises(Refusal, match=why):
        check_card(own_card(**columns))


def test_the_drawback_is_shown_where_a_card_is_chosen(ready, foe):
    assert effects_of(built_in()["reckless swing"]) == ["if dodged you cannot act next round"]
    garou = ready("Overextended Attack", foe)
    garou.refused("4 damage, you cannot act next round", PlayCard())
    for card in built_in().values():
        check_card(card)


@pytest.mark.parametrize(("card", "dodged"), [("Evade and Strike", 2), ("Riposte", 1)])
def test_a_card_also_dodges_attacks(game, ready, card, dodged):
    guard = game.add("extra", attack=2)
    garou = ready(card, guard)
    garou.do(PlayCard(name=card, weapon="klaive"), at=guard)
    told = [guard.do(Attack(), dice(2, 2), at=garou).text for _ in range(2)]
    assert sum("Dodged" in each for each in told) == dodged
    assert garou.labels.count("Take it") == 2 - dodged


@pytest.mark.parametrize("system", ["extra", "werewolf5"])
def test_no_healing_this_round_for_other_fighters(game, play, system):
    target = game.add(system)
    play("Critical Blow", target, "Apply 2")
    target.refused("cannot heal", Heal(amount=1))


def test_a_condition_for_next_round_does_not_hold_yet(game, play, foe):
    play("Eyes Gouged", foe)
    assert not BLINDED.affects(foe.sheet)
    game.round()
    assert BLINDED.affects(foe.sheet)
