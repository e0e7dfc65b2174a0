"""The fields and widgets that the site's forms are made of."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, Protocol

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from campaign import limits
from campaign.refusal import Refusal
from campaign.text import clean_name, clean_text


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, object] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class DateField(forms.DateField):
    widget = DateInput
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "Enter a date like 2021-03-17."}


class SearchField(forms.CharField):
    widget = forms.SearchInput
    default_error_messages = {
        "max_length": "A search can have at most %(limit_value)d characters, and this has %(show_value)d. Shorten it."
    }

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, max_length=limits.SEARCH)

    def to_python(self, value: object) -> str:
        """Django would refuse a NUL. In a search it is only another gap between words."""
        return str(value or "").replace("\x00", " ").strip()


class NameField(forms.CharField):
    """One line of text, tidied and limited as every stored name is."""

    tidy = staticmethod(clean_name)

    def to_python(self, value: object) -> str:
        try:
            return self.tidy(str(value or ""))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


class ProseField(NameField):
    """Free text, tidied and limited as every stored text is."""

    tidy = staticmethod(clean_text)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, object]:
        return {"maxlength": limits.TEXT}


class Select(forms.Select):
    """A list that writes its own options. Django renders a template for each, which is slow for every territory."""

    def render(
        self, name: str, value: object, attrs: dict[str, Any] | None = None, renderer: object = None
    ) -> SafeString:
        attributes = flatatt({"name": name, **self.attrs, **(attrs or {})})
        return SafeString(f"<select{attributes}>{''.join(_options(self.choices, str(value)))}</select>")


def _options(choices: Iterable[Any], chosen: str) -> Iterator[str]:
    for value, label in choices:
        if isinstance(label, list | tuple):
            yield f'<optgroup label="{escape(value)}">{"".join(_options(label, chosen))}</optgroup>'
        else:
            selected = " selected" if str(value) == chosen else ""
            yield f'<option value="{escape(str(value))}"{selected}>{escape(label)}</option>'


class Numbered(Protocol):
    """A Master, player or territory."""

    @property
    def number(self) -> int: ...


class RowField(forms.ChoiceField):
    """One of some rows already loaded, chosen by its public number."""

    widget = Select
    default_error_messages = {"invalid_choice": "Choose one from the list."}

    def offer(self, rows: Iterable[Numbered], blank: str = "Choose…") -> None:
        self.rows = {str(row.number): row for row in rows}
        self.choices = [("", blank), *((number, str(row)) for number, row in self.rows.items())]

    def clean(self, value: object) -> Numbered | None:
        return self.rows.get(super().clean(value))


def offer_rows(form: forms.BaseForm, name: str, rows: Iterable[Numbered], blank: str = "Choose…") -> None:
    """Fills the form's `RowField` of that name."""
    field = form.fields[name]
    if not isinstance(field, RowField):
        raise TypeError(f"{name} is not a RowField.")
    field.offer(rows, blank)


def posted_id(text: str) -> int | None:
    """A whole number from an address or a button, if it is one that a database can hold."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
