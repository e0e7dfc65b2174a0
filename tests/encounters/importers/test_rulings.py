"""Importing an FAQ again."""

import pytest

from tests.support.club import command, text
from tests.support.pressing import press

FAQ = "Q. Salt - Does it last?\nA. Yes.\nQ. Why?\nA. So."


def answers(club):
    return list(club.campaign.rulings.values_list("answer", flat=True))


@pytest.mark.parametrize("edit", [{}, {"question": "How long does it last?", "subject": "Salting"}])
def test_an_edited_ruling_keeps_its_new_wording(club, file, edit):
    command("import_rulings", "war", file(FAQ))
    club.campaign.rulings.filter(number=1).update(answer="Until a win.", **edit)
    assert "Ruling 1 has been reworded" in command("import_rulings", "war", file(FAQ))
    assert answers(club) == ["Until a win.", "So."]


def test_an_answer_written_here_is_never_replaced(club, file):
    club.campaign.rulings.create(subject="Salt", question="Does it last?", answer="Until a win.")
    assert "Ruling 1 already answers this in other words" in command("import_rulings", "war", file(FAQ))
    assert answers(club) == ["Until a win.", "So."]


def test_a_newer_faq_updates_only_the_answers_that_nobody_edited(club, file):
    command("import_rulings", "war", file(FAQ))
    club.campaign.rulings.filter(number=1).update(answer="Until a win.")
    newer = FAQ.replace("Yes.", "Always.").replace("So.", "Because.")
    assert "updated 1 answer" in command("import_rulings", "war", file(newer))
    command("import_rulings", "war", file(FAQ))
    assert answers(club) == ["Until a win.", "Because."]


def test_a_waiting_question_is_answered_and_a_deleted_ruling_comes_back(club, file):
    club.campaign.rulings.create(question="why?")
    command("import_rulings", "war", file(FAQ))
    club.campaign.rulings.get(subject="Salt").delete()
    for _ in range(2):
        command("import_rulings", "war", file(FAQ))
        assert answers(club) == ["So.", "Yes."]


def test_one_question_may_have_two_answers(club, file):
    command("import_rulings", "war", file("Q. Why?\nA. So."))
    for _ in range(2):
        command("import_rulings", "war", file("Q. Why?\nA. Because.\nQ. Why?\nA. So.\nQ. Why?\nA. Because."))
        assert answers(club) == ["So.", "Because."]


def test_an_answer_mended_in_the_preview_counts_as_edited(club, organiser, file):
    review = organiser.post(club.url("import-rulings"), {"pasted": f"{FAQ}\nQ. And?"})
    assert "Line 5: This question has no answer" in text(review)
    review = press(review, "Preview again", {"cell-1-answer": "No.", "cell-5-answer": "That."}).send(
        organiser
    )
    press(review, "Import").send(organiser)
    command("import_rulings", "war", file(FAQ))
    assert answers(club) == ["No.", "So.", "That."]


def test_curled_quotes_are_the_same_wording(club, file):
    command("import_rulings", "war", file('Q. Who\'s first?\nA. The "attacker".'))
    club.campaign.rulings.update(answer="The defender.")
    command("import_rulings", "war", file("Q. Who’s first?\nA. The “attacker”."))
    assert answers(club) == ["The defender."]


@pytest.mark.parametrize(
    "faq",
    [
        "Q: Can I swap Masters? A: No.\nQ: Why? A: So.",
        "Q. Can I swap Masters? A. No. Q. Why? A. So.",
        "**Q:** Can I swap Masters? **A:** No.\n\nOther things\n\nQ: Why?\nA: So.",
        "Q: Can I\nswap Masters? - Answer: No.\nQ: Why? A: So.",
    ],
)
def test_an_answer_may_share_its_questions_line(club, file, faq):
    command("import_rulings", "war", file(faq))
    stored = club.campaign.rulings.values_list("question", "answer")
    assert list(stored) == [("Can I swap Masters?", "No."), ("Why?", "So.")]


def test_a_question_that_is_answered_below_is_kept_whole(club, file):
    command("import_rulings", "war", file("Q: Is plan A: run legal?\nA: Yes."))
    assert club.campaign.rulings.get().question == "Is plan A: run legal?"
