"""Buttons, selects and forms that a release has posted must go on working."""

import pytest

from bot.ui import ids
from tests.table.test_fights import fight

PROMPT = {"who": 1, "offered_in": 188, "index": 2, "key": "n57"}
# Never change or remove a line of these: Discord still holds messages with such ids.
FIRST_RELEASE = {
    "p:1:188:2:0:n57": ids.Press(**PROMPT, secret=False),
    "p:1:188:2:1:n57": ids.Press(**PROMPT, secret=True),
    "a:1588100549645960133:1": ids.Answer(question=1588100549645960133, chosen=(1,)),
    "j:7": ids.Join(combat=7),
    "r:7:3": ids.NextRound(combat=7, round=3),
    "e:7": ids.EndCombat(combat=7),
    "m:7": ids.Act(combat=7),
    "d:9": ids.Details(actions=(9,)),
    "s:2": ids.SheetsPage(page=2),
    "c:2": ids.ContentPage(page=2, content="cards"),
    "l:2:5:6": ids.LogPage(page=2, who=5, channel=6),
    "n:5:6": ids.DownloadNight(who=5, channel=6),
    "L:2:5": ids.LedgerPage(page=2, who=5),
    "whole:5": ids.WholeSheet(who=5),
    "t:2": ids.TallyPage(page=2),
}
SECOND_RELEASE = {text: id for text, id in FIRST_RELEASE.items() if text != "c:2"} | {
    "k:1:188:2:0:n57": ids.PressInPlace(**PROMPT, secret=False),
    "a:15": ids.Answer(question=15),
    "j:7:0": ids.Join(combat=7, board=0),
    "v:7:9:5": ids.EndTurnOnBoard(combat=7, board=9, shown=5),
    "v:7:5": ids.EndTurnOnPanel(combat=7, who=5),
    "b:7": ids.ShowBoard(combat=7),
    "f:7": ids.ShowEveryone(combat=7),
    "h:7": ids.AllAttack(combat=7),
    "u:7": ids.ChooseActors(combat=7),
    "x:7:5": ids.ChooseWeapon(combat=7, who=5),
    "y:7:3:5": ids.ChooseTarget(combat=7, move=3, attackers=(5,)),
    "y:7:0:5:6": ids.ChooseTarget(combat=7, move=0, attackers=(5, 6)),
    "z:7:5": ids.ChooseMove(combat=7, who=5),
    "d:9:10": ids.Details(actions=(9, 10)),
    "g:9:10": ids.GmsView(actions=(9, 10)),
    "c:2:cards": ids.ContentPage(page=2, content="cards"),
    "i:0:": ids.PasteForm(npc=False, system=""),
    "i:1:larp": ids.PasteForm(npc=True, system="larp"),
    "w:5:12": ids.EditForm(who=5, version=12),
}
THIRD_RELEASE = SECOND_RELEASE | {
    "i:0::99": ids.PasteForm(npc=False, system="", opened=99),
    "I:0::spirit:99": ids.PasteKindForm(npc=False, system="", kind="spirit", opened=99),
    "B:7:0:name,hp": ids.OpenBlanks(question=7, chosen=0, blanks="name,hp"),
    "F:7:0:name:99": ids.BlanksForm(question=7, chosen=0, blanks="name", opened=99),
    "D:57:5": ids.Defend(action=57, who=5),
    "P:1:188:2:0:n57:4711": ids.PressInDefence(**PROMPT, secret=False, shown=4711),
    "R:57:5:take": ids.AnswerTheRest(action=57, who=5, order="take"),
    "X:7:5:6": ids.ChooseGroupWeapon(combat=7, attackers=(5, 6)),
    "A:15:25": ids.PickAnswer(question=15, first=25),
    "H:7:3": ids.AllAttackInRound(combat=7, round=3),
    "w:5:12:99": ids.EditForm(who=5, version=12, opened=99),
    "W:5": ids.OpenEdit(who=5),
    "o:7:y:2:3:5:6": ids.MoreOptions(combat=7, menu="y", page=2, move=3, actors=(5, 6)),
}
UNKNOWN = ["", "q:1", "p", "e", "e:1:2", "e:-1", "e:²", f"e:{2**63}", "v:1", "v:1:2:3:4", "d:x"]
INCOMPLETE = ["a:1", "d", "x:1:1", "y:1:1:1", "z:1:1", "c:1:nothing"]


@pytest.mark.parametrize(("text", "id"), (FIRST_RELEASE | THIRD_RELEASE).items(), ids=str)
def test_a_posted_id_means_what_it_meant(text, id):
    assert ids.read(text) == id


@pytest.mark.parametrize(("text", "id"), THIRD_RELEASE.items(), ids=str)
def test_an_id_is_written_as_it_was(text, id):
    assert str(id) == text


def test_every_kind_of_id_is_pinned_here():
    kinds = [each for each in vars(ids).values() if isinstance(each, type)]
    assert {kind for kind in kinds if hasattr(kind, "letter")} == {
        type(id) for id in THIRD_RELEASE.values()
    }


async def test_an_unknown_id_gets_an_answer(ana):
    for text in (*UNKNOWN, *INCOMPLETE):
        reply = await ana.forge(text)
        assert reply.private and "That button does nothing" in reply.text, text


async def test_the_first_releases_page_of_cards_opens(gm):
    assert (await gm.forge("c:1")).text == (await gm("gm cards list")).text


async def test_the_first_releases_join_button_answers_in_a_new_message(gm, ana, ben):
    board = await fight(gm, ana)
    (join,) = (each["custom_id"] for each in board.buttons if each["label"] == "Join")
    await ben.new("larp", "Moth")
    joined = await ben.forge(f"j:{ids.read(join).combat}")
    assert "Moth" in joined.text and not (joined.private or joined.edited)
