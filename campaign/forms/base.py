"""What every form on the site shares."""

from copy import copy
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from campaign.models import Part
from campaign.refusal import Refusal
from campaign.services.outcome import Conflict
from campaign.services.rows import Edit, basis_of


class Renderer(TemplatesSetting):
    form_template_name = "_form.html"
    field_template_name = "_field.html"


def basis_field() -> forms.Field:
    """Says how a thing stood when its form was opened, so that a change made meanwhile is not replaced unseen."""
    return forms.CharField(required=False, widget=forms.HiddenInput)


class RowForm(forms.ModelForm):
    """A form for one row. It is never saved: it hands a service an `Edit`, which is checked again under the lock."""

    basis = basis_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["basis"] = basis_of(self.instance)

    def edit(self) -> Edit:
        row = self.instance
        shown = [
            field for field in row._meta.fields if field.name in self.fields and field.name != "campaign"
        ]
        values = {field.attname: field.value_from_object(row) for field in shown}
        return Edit(values, row.pk, self.cleaned_data["basis"] if row.pk else "")


class PartForm(RowForm):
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


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Puts a refusal beside the field that it blames, or at the top of the form."""
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    if isinstance(refusal, Conflict):
        # Its sender now knows of the other change, so sending the form again replaces that.
        show_values(form, basis=refusal.basis)


def show_values(form: forms.BaseForm, **values: object) -> None:
    """Makes a bound form show these in place of what was sent."""
    # A copy of the same kind, so that a field with several values keeps them all.
    data: Any = copy(form.data)
    for name, value in values.items():
        data[name] = value
    form.data = data
