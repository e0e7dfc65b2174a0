from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaign.views import accounts, campaigns, manifest, members, robots, roster, tokens

in_campaign = [
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("settings/", campaigns.campaign_settings, name="settings"),
    path("people/", members.people, name="people"),
    path("people/<id:number>/", members.edit_member, name="edit-member"),
    path("leave/", members.leave, name="leave"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("masters/", roster.master_list, name="masters"),
    path("masters/<id:number>/edit/", roster.edit_master, name="edit-master"),
    path("masters/<id:number>/player/", roster.usual_player, name="usual-player"),
    path("factions/", roster.faction_list, name="factions"),
    path("factions/<id:number>/edit/", roster.edit_faction, name="edit-faction"),
    path("players/", roster.player_list, name="players"),
    path("players/<id:number>/edit/", roster.edit_player, name="edit-player"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("healthz", campaigns.health, name="health"),
    path("robots.txt", robots.robots, name="robots"),
    path("login/", accounts.SignInView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("welcome/<str:token>/", accounts.welcome, name="welcome"),
    path("join/<str:secret>/", members.join, name="join"),
    path("reset/<uidb64>/<token>/", accounts.reset_password, name="reset"),
    path("password/", accounts.change_password, name="password"),
    path("c/<slug:slug>/", include(in_campaign)),
]
