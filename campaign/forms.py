"""What every form on the site shares."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from django import forms
from django.db import models, transaction
from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from campaign import limits
from campaign.models import Campaign, Part, Version
from campaign.refusal import Refusal
from campaign.text import clean_name, clean_text


class Renderer(TemplatesSetting):
    form_template_name = "_form.html"
    field_template_name = "_field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class DateField(forms.DateField):
    widget = DateInput
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "Enter a date like 2021-03-17."}


class NameField(forms.CharField):
    tidy = staticmethod(clean_name)

    def to_python(self, value: Any) -> str:
        try:
            return self.tidy(str(value or ""))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


class ProseField(NameField):
    tidy = staticmethod(clean_text)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": limits.TEXT}


class Select(forms.Select):
    """Django renders a template for each option, which makes a list of every territory the dearest part of a page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        def options(choices: Any) -> Iterator[str]:
            for key, label in choices:
                if isinstance(label, list | tuple):
                    yield f'<optgroup label="{escape(key)}">{"".join(options(label))}</optgroup>'
                else:
                    yield (
                        f'<option value="{escape(str(key))}"{" selected" * (str(key) == str(value))}>'
                        f"{escape(label)}</option>"
                    )

        return SafeString(
            f"<select{flatatt({'name': name, **self.attrs, **(attrs or {})})}>{''.join(options(self.choices))}</select>"
        )


class RowField(forms.ChoiceField):
    """One of some rows already loaded, chosen by its public number."""

    widget = Select
    default_error_messages = {"invalid_choice": "Choose one from the list."}

    def offer(self, rows: Iterable[Any], blank: str = "Choose…") -> None:
        self.rows = {str(row.number): row for row in rows}
        self.choices = [("", blank), *((number, str(row)) for number, row in self.rows.items())]

    def clean(self, value: Any) -> Any:
        return self.rows.get(super().clean(value))


class PartForm(forms.ModelForm):
    """Edits one part of a campaign, and offers only that campaign's rows as choices."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                if issubclass(field.queryset.model, Part):
                    field.queryset = field.queryset.filter(campaign=self.instance.campaign)
                field.empty_label = "None"
            elif isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 2

    def save_if_valid(self) -> models.Model | None:
        with locked(self.instance.campaign):
            return self.save() if self.is_valid() else None


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction in which no other writer can change what has been checked."""
    with transaction.atomic():
        Version.lock(campaign.pk)
        yield


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


def posted_id(text: str) -> int | None:
    """A whole number from an address or a button, if it is one that a database can hold."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
