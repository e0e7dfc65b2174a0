import pytest

from tests.support.club import GAME_1, text
from tests.support.pressing import press


@pytest.mark.parametrize("answer", ["Jon M", "Jon"])
def test_a_pasted_near_name_is_asked_about(club, organiser, answer):
    club.campaign.players.create(name="Jon M")
    pasted = {"pasted": f"2021-03-01 {GAME_1.replace('Jon M', 'Jon')}"}
    review = press(organiser.get(club.url("import-results")), "Preview", pasted).send(organiser)
    asked = press(review, "Import").send(organiser)
    assert "1 question to answer first" in text(asked)
    assert "Who is Jon? I meant Jon M" in text(asked)
    assert club.games() == 0
    assert "control character" in text(press(asked, "Import", {"meant-jon": "x\x07"}).send(organiser))
    answered = press(asked, "Import", {"meant-jon": answer}).send(organiser)
    if answer == "Jon M":
        # Another player changes what is stored, so that is shown first.
        press(answered, "Import").send(organiser)
    assert club.game(1).a_player.name == answer
