from django.urls import include, path

from encounters.api.routes import api, nowhere
from encounters.views.challenges import urls as challenges
from encounters.views.news import urls as news
from encounters.views.nights import urls as nights
from encounters.views.organise import urls as organise
from encounters.views.play import urls as play
from encounters.views.play.game_sheet import game_sheet
from encounters.views.public import urls as public
from encounters.views.setup import urls as setup
from encounters.views.setup.backup import download_backup
from encounters.views.setup.import_archive import import_campaign
from encounters.views.setup.new_campaign import create_campaign

in_campaign = [
    *public.urlpatterns,
    *play.urlpatterns,
    *nights.urlpatterns,
    *challenges.urlpatterns,
    *news.urlpatterns,
    *organise.urlpatterns,
    *setup.urlpatterns,
]

urlpatterns = [
    path("c/<slug:slug>/", include(in_campaign)),
    path("new/", create_campaign, name="new-campaign"),
    path("backup/", download_backup, name="backup"),
    path("import/", import_campaign, name="import-campaign"),
    path("sheet/<slug:secret>/", game_sheet, name="sheet"),
    path("api/v1/", api.urls),
    path("api/<path:rest>", nowhere, name="api-nowhere"),
]
