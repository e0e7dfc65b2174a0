import pytest
from django.core.management import CommandError

from tests.support.club import GAME_1, command, hidden, text
from tests.support.samples import shown
from tests.support.texts import FAQ


def found(client, club, query):
    return [
        int(address.split("/")[-2])
        for address, *_ in client.get(club.url("rulings"), {"q": query}).context["found"]
    ]


def test_a_pasted_faq(club, organiser, file):
    review = organiser.post(club.url("import-rulings"), {"pasted": FAQ})
    organiser.post(club.url("import-rulings"), hidden(review) | {"save": ""})
    assert shown("rulings") == [
        {
            "id": 1,
            "subject": "Ice Pillars",
            "question": "How tall are they?",
            "answer": "Height 4, like Rasputina's other markers.\n\nThey block sight.",
        },
        {
            "id": 2,
            "subject": "",
            "question": "If a flip ties - who wins?",
            "answer": "Not the <b>pillars</b>.",
        },
    ]
    for again in (FAQ, command("show", "war", "rulings", "--format", "csv")):
        assert "Added 0 rulings" in command("import_rulings", "war", file(again))


def test_a_question_without_an_answer_is_named_by_its_line(club, file):
    with pytest.raises(CommandError, match="line 3: This question has no answer"):
        command("import_rulings", "war", file("Q. One?\nA. Yes.\nQ. Two?\nQ. Three?\nA. No."))
    assert shown("rulings") == []


def test_search(club, client, file):
    command("import_rulings", "war", file("Q. Do pillars move?\nA. No."))
    assert found(client, club, "pillars") == [1]
    command("import_rulings", "war", file(FAQ))
    for query, numbers in (
        ("PILLARS", [2, 1, 3]),
        ("pilars", [2, 1, 3]),
        ("rasputina", [2]),
        ("Räsputina’s mark", [2]),
        ("can the tall pillars fly", [2]),
        ("zebra", []),
        ("\x00%", []),
    ):
        assert found(client, club, query) == numbers
    assert (
        "&lt;b&gt;<mark>pillars</mark>&lt;/b&gt;"
        in client.get(club.url("rulings"), {"q": "pilars"}).content.decode()
    )


def test_a_real_faq(club, client, outside):
    assert "Added 129 rulings" in command("import_rulings", "war", outside / "malifaux-faq.txt")
    rulings = {ruling["id"]: ruling for ruling in shown("rulings")}
    for query in ("bete", "Bête"):
        assert "Bête Noire" in rulings[found(client, club, query)[0]]["question"]
    assert rulings[found(client, club, "gunfigther")[0]]["subject"] == "Gunfighter"


def test_a_member_asks_and_an_organiser_answers(club, client, organiser, django_user_model):
    club.play(GAME_1)
    client.force_login(
        club.campaign.memberships.create(
            user=django_user_model.objects.create_user("jon"), role="player"
        ).user
    )
    ties = {
        "question": "Was it fair?",
        "master": club.masters["Ramos"].pk,
        "territory": club.campaign.territories.get(number=9).pk,
        "game": 1,
    }
    client.post(club.url("ask"), ties | {"answer": "I say so"})
    assert (shown("rulings"), "Was it fair?" in text(organiser.get(club.url("todo")))) == ([], True)
    organiser.post(club.url("edit-ruling", 1), ties | {"answer": "It was."})
    for page in (("ruling", 1), ("master", 1), ("territory", 9), ("encounter", 1)):
        assert "Was it fair? It was." in text(client.get(club.url(*page)))
    organiser.post(club.url("starter-rulings"))
    assert len(shown("rulings")) == 6
