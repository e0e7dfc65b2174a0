import pytest

from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, OPENING, confirmed, hidden, text
from tests.support.forms import FORM

RECEIPT = "Ramos takes #9 M&SU Ridley Office from von Schill."


def line(typed, date="2021-03-01", **more):
    return {"line": typed, "date": date, **more}


@pytest.mark.parametrize("data", [FORM, line(GAME_1)])
def test_the_receipt_comes_before_saving_and_after(club, organiser, data):
    preview = organiser.post(club.url("record"), data)
    assert RECEIPT in text(preview)
    assert "Jon M is a new player" in text(preview)
    assert (club.games(), club.campaign.players.count()) == (0, 0)
    saved = organiser.post(club.url("record"), hidden(preview) | data, follow=True)
    assert RECEIPT in text(saved)
    assert "Not today: Monday 1 March 2021" in text(saved)
    assert "?date=2021-03-01&amp;soulstones=25" in saved.content.decode()
    club.holds("Ramos 9 35; Lilith 12")


def test_the_date_is_today_unless_recording_another(club, organiser):
    assert f'value="{club.campaign.today()}"' in organiser.get(club.url("record")).content.decode()
    assert 'value="2021-03-01"' in organiser.get(club.url("record"), {"date": "2021-03-01"}).content.decode()


def test_only_the_stakes_held_on_that_date_are_offered(club, organiser):
    club.play(GAME_1)
    for date, offered in (("2021-02-28", ["35"]), ("2021-03-01", ["9", "35"])):
        form = organiser.get(club.url("record"), {"date": date, "a_master": 1}).context["form"]
        assert [value for value, _ in form.fields["a_stake"].widget.choices] == [*offered, "other"]


def test_a_double_submit_records_once_and_a_rematch_asks(club, organiser):
    data = hidden(organiser.post(club.url("record"), line(DRAW))) | line(DRAW)
    assert organiser.post(club.url("record"), data).url == organiser.post(club.url("record"), data).url
    assert club.games() == 1
    swapped = line("von Schill (Emrys, #9) 2-2 Ramos (Jon M, #35), 25ss")
    assert "This looks like game 1" in text(confirmed(organiser, club.url("record"), swapped))
    assert "game 1, a day apart" in text(confirmed(organiser, club.url("record"), line(DRAW, "2021-03-02")))
    assert club.games() == 1
    confirmed(organiser, club.url("record"), swapped | {"rematch": "on"})
    assert club.games() == 2


def test_a_receipt_that_has_changed_is_shown_again(club, organiser):
    preview = organiser.post(club.url("record"), FORM)
    club.play(DRAW)
    assert "still salted" in text(organiser.post(club.url("record"), hidden(preview) | FORM))
    assert club.games() == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"b_master": 1}, "Ramos cannot be on both sides"),
        ({"a_vp": ""}, "Give the score, even if it is 0"),
        (
            {"a_stake": 12},
            "Ramos does not hold #12: Lilith has held it since the start. Ramos can stake #35.",
        ),
        ({"a_stake": ""}, "Ramos holds land and must stake some"),
        ({"a_stake": "other"}, "Give the number"),
        ({"a_stake": "other", "a_other": 77}, "There is no territory #77"),
        ({"date": "2999-01-01"}, "is in the future"),
        ({"b_player": "x\x07"}, "control character"),
    ],
)
def test_a_refusal_says_what_to_do_and_keeps_what_was_typed(club, organiser, change, message):
    answer = confirmed(organiser, club.url("record"), FORM | change)
    assert message in text(answer)
    assert 'value="Jon M"' in answer.content.decode()
    club.holds(OPENING)


def test_undo_is_one_click(club, organiser):
    club.play(GAME_1)
    assert "Undone" in text(organiser.post(club.url("undo", 1), follow=True))
    club.holds(OPENING)


def test_a_game_that_came_too_early_waits_and_is_offered_again(club, organiser):
    early = line(GAME_2, "2021-03-08")
    assert "The game in which Ramos won #9 may not be recorded yet" in text(
        organiser.post(club.url("record"), early)
    )
    organiser.post(club.url("record"), early | {"wait": 1})
    assert (club.games(), club.campaign.waiting.count()) == (0, 1)
    assert "A waiting game is legal now" in text(
        organiser.get(confirmed(organiser, club.url("record"), FORM).url)
    )
    address = f"{club.url('record')}?waiting={club.campaign.waiting.get().pk}"
    confirmed(organiser, address, organiser.get(address).context["form"].initial)
    club.holds("Ramos 35; Lilith 9 12")
    assert not club.campaign.waiting.exists()


def test_a_waiting_game_can_be_discarded(club, organiser):
    organiser.post(club.url("record"), line(GAME_2, wait=1))
    organiser.post(club.url("discard", club.campaign.waiting.get().pk))
    assert not club.campaign.waiting.exists()


def test_a_game_that_was_legal_earlier_that_day_is_offered_that_place(club, organiser):
    club.play(GAME_1, MARCH_1)
    late = line("von Schill (Emrys, #9) 4-0 Lilith (Sam, #12), 25ss")
    assert "Put it before game 1" in text(organiser.post(club.url("record"), late))
    confirmed(organiser, club.url("record"), late | {"earlier": 1})
    club.holds("Ramos 9 35; von Schill 12")
    assert [entry.number for entry in club.campaign.entries.all()] == [2, 1]


def test_a_long_list_of_masters_opens_with_recent_ones(club, organiser):
    for number in range(63):
        club.campaign.masters.create(name=f"Extra {number:02}")
    club.play(GAME_1)
    _, lately, others = organiser.get(club.url("record")).context["form"].fields["a_master"].widget.choices
    assert [name for _, name in lately[1]] == ["Ramos", "von Schill"]
    assert [name for _, name in others[1]] == sorted(name for _, name in others[1])


def test_the_to_do_page_offers_a_waiting_game_an_earlier_place(club, organiser):
    organiser.post(club.url("record"), line("Ramos (Jon M, #9) 1-1 Lilith (Sam, #12), 25ss", wait=1))
    club.play(GAME_1)
    club.play(GAME_2)
    assert "It is legal earlier that day, before game 2" in text(organiser.get(club.url("todo")))
