"""A question with one button."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger.book import Book, commit


def confirm(
    request: HttpRequest, campaign: Campaign, act: Callable[[Book], Any], done: str, **page: Any
) -> HttpResponse:
    """A question with one button, for a change that moves no land."""
    form = page.setdefault("form", forms.Form(request.POST if request.method == "POST" else None))
    if form.is_valid():
        try:
            with commit(campaign, request.user) as book:
                act(book)
            messages.success(request, f"{book.lines[-1].summary}." if book.lines else "Done.")
            return redirect(done)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "form_page.html", page)
