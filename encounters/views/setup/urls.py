from django.urls import path

from encounters.views.setup import import_results, import_tables, map, opening, share, territories

urlpatterns = [
    path("masters/roster/", import_tables.roster, name="roster"),
    path("land/", territories.listing, name="land"),
    path("land/ready/", import_tables.ready_places, name="ready-places"),
    path("territories/<id:number>/edit/", territories.edit, name="edit-territory"),
    path("opening/", opening.opening_position, name="opening"),
    path("share/", share.share, name="share"),
    path("map/choose/", map.choose, name="map-choose"),
    path("map/import/", map.from_file, name="import-map"),
    path("import/masters/", import_tables.import_masters, name="import-masters"),
    path("import/territories/", import_tables.import_territories, name="import-territories"),
    path("import/results/", import_results.import_results, name="import-results"),
]
