"""Which page of the news an address asks for."""

from django import forms

from campaign.forms import DateField
from encounters.presenters.news_page import Place


class NewsPageForm(forms.Form):
    before = DateField(required=False)
    notice = forms.IntegerField(required=False, min_value=1, max_value=10**9)

    def place(self) -> Place | None:
        date = self.cleaned_data["before"]
        return Place(date, self.cleaned_data["notice"] or 0) if date else None


def query_for(place: Place) -> str:
    """What asks for the news before this place."""
    return f"before={place.date.isoformat()}" + (f"&notice={place.notice}" if place.notice else "")
