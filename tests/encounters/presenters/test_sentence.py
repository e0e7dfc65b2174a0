import pytest

from encounters.presenters.sentence import Score, Sentence


class Page:
    def __str__(self):
        return "M&SU"

    def get_absolute_url(self):
        return "/9/"


@pytest.mark.parametrize(
    "template", ["{} beat {}.", "{1} lost to {0}.", "{0}, {0} and {1}", "{1}", "{{}} {}", ""]
)
def test_slots_are_filled_as_str_format_fills_them(template):
    assert str(Sentence(template, "Ramos", "Lilith")) == template.format("Ramos", "Lilith")


@pytest.mark.parametrize(
    ("template", "error"),
    [("{} {1}", ValueError), ("{0} {}", ValueError), ("{2}", IndexError), ("{}{}{}", IndexError)],
)
def test_a_template_that_str_format_refuses_is_refused(template, error):
    with pytest.raises(error):
        Sentence(template, "Ramos", "Lilith")


def test_a_numbered_slot_is_linked_and_escaped_like_any_other():
    sentence = Sentence("{2} for {1} by {0}", "<b>{0}", Page(), Score(3, 1))
    assert sentence.html == '<span class="unbroken">3–1</span> for <a href="/9/">M&amp;SU</a> by &lt;b&gt;{0}'
