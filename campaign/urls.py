from django.contrib.auth.views import LoginView, LogoutView, PasswordChangeView, PasswordResetConfirmView
from django.urls import URLPattern, include, path

from campaign.views import accounts, campaigns, members, roster, tokens

in_campaign: list[URLPattern] = [
    path("settings/", campaigns.edit, name="settings"),
    path("people/", members.people, name="people"),
    path("people/<id:number>/", members.edit, name="edit-member"),
    path("leave/", members.leave, name="leave"),
    path("tokens/", tokens.tokens, name="tokens"),
]
for kind in roster.KINDS:
    in_campaign += [
        path(f"{kind}s/", roster.listing, {"kind": kind}, name=f"{kind}s"),
        path(f"{kind}s/<id:number>/edit/", roster.edit, {"kind": kind}, name=f"edit-{kind}"),
    ]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("new/", campaigns.create, name="new-campaign"),
    path("healthz", campaigns.health, name="health"),
    path("login/", LoginView.as_view(template_name="campaign/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("welcome/<str:token>/", accounts.welcome, name="welcome"),
    path("join/<str:secret>/", members.join, name="join"),
    path(
        "reset/<uidb64>/<token>/",
        PasswordResetConfirmView.as_view(template_name="campaign/reset.html", success_url="/login/"),
        name="reset",
    ),
    path(
        "password/",
        PasswordChangeView.as_view(template_name="form_page.html", success_url="/"),
        name="password",
    ),
    path("c/<slug:slug>/", include(in_campaign)),
]
