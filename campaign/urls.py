from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, include, path

from campaign.pages import accounts, campaigns, roster

in_campaign: list[URLPattern] = [path("settings/", campaigns.edit, name="settings")]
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
    path("c/<slug:slug>/", include(in_campaign)),
]
