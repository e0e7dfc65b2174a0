"""Signing in, the first account, and changing or resetting a password."""

from functools import partial

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign import account_links, unsent
from campaign.forms.accounts import AccountForm
from campaign.requests import SiteRequest, posted, signed_in_user
from campaign.services import accounts
from campaign.services.outcome import Outcome
from campaign.submitting import go_on, submit_form
from campaign.views.common import ACCOUNT_MADE, BACKEND, dead_link

ALREADY_CHANGED = "Your password is changed. If you are asked to sign in, use the new one."


class SignInView(LoginView):
    template_name = "campaign/login.html"
    request: SiteRequest

    def get_context_data(self, **context: object) -> dict[str, object]:
        return super().get_context_data(**context, unsent=self.request.POST.get(unsent.FIELD, ""))

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        if self.request.POST.get(unsent.FIELD) and (address := self.get_redirect_url()):
            return unsent.offer_to_send(self.request, address)
        return response


@sensitive_post_parameters()
def welcome(request: SiteRequest, token: str) -> HttpResponse:
    if not account_links.is_first_account_token(token):
        return dead_link(request, "This link is wrong or too old. Start the server again for a new one.")
    if User.objects.exists():
        return dead_link(request, accounts.FIRST_ACCOUNT_EXISTS)
    form = AccountForm(posted(request))
    if form.is_valid():
        service = partial(accounts.create_first_account, account=form.account())
        if outcome := submit_form(request, None, form, service, reverse("home"), if_repeated=ACCOUNT_MADE):
            login(request, User.objects.get(pk=outcome.pk), BACKEND)
            return go_on(request, outcome)
    intro = "This account is the site admin, and may organise every campaign."
    context = {"title": "Create the first account", "intro": intro, "form": form, "button": "Create account"}
    return render(request, "form_page.html", context)


@sensitive_post_parameters()
@login_required
def change_password(request: SiteRequest) -> HttpResponse:
    user = User.objects.get(pk=signed_in_user(request).pk)
    form = PasswordChangeForm(user, posted(request))
    if form.is_valid() and (outcome := _store_password(request, form, reverse("home"))):
        update_session_auth_hash(request, user)
        return go_on(request, outcome)
    return render(request, "form_page.html", {"title": "Change your password", "form": form})


@sensitive_post_parameters()
@never_cache
def reset_password(request: SiteRequest, uidb64: str, token: str) -> HttpResponse:
    """Not Django's own view, which stores a session, and so takes the write lock, as soon as it is opened.

    Django does that to keep the link out of Referer headers. Here the referrer policy is same-origin.
    """
    if not (user := account_links.user_to_reset(uidb64, token)):
        return dead_link(request, "It has been used, or has expired. Ask the site admin for a new one.")
    form = SetPasswordForm(user, posted(request))
    if form.is_valid() and (outcome := _store_password(request, form, reverse("login"))):
        return go_on(request, outcome)
    return render(request, "form_page.html", {"title": "Choose a new password", "form": form})


def _store_password(request: SiteRequest, form: SetPasswordForm, then: str) -> Outcome | None:
    old_hash = form.user.password
    user = form.save(commit=False)
    service = partial(accounts.change_password, user_id=user.pk, old_hash=old_hash, new_hash=user.password)
    if request.sending:
        request.sending.outlive_the_session()
    return submit_form(request, None, form, service, then, if_repeated=ALREADY_CHANGED)
