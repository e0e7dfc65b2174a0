"""Which page of the news an address asks for."""

from django import forms

from campaign.forms import DateField
from encounters.presenters.news_page import Bookmark


class NewsPageForm(forms.Form):
    before = DateField(required=False)
    notice = forms.IntegerField(required=False, min_value=1, max_value=10**9)

    def bookmark(self) -> Bookmark | None:
        date = self.cleaned_data["before"]
        return Bookmark(date, self.cleaned_data["notice"] or 0) if date else None


def query_for(bookmark: Bookmark) -> str:
    """What asks for the news before this item."""
    return f"before={bookmark.date.isoformat()}" + (f"&notice={bookmark.notice}" if bookmark.notice else "")
