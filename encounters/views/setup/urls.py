from django.urls import path

from encounters.views.setup import (
    built_in,
    import_map,
    import_results,
    import_tables,
    map,
    opening,
    share,
    territories,
)

urlpatterns = [
    path("masters/roster/", built_in.pick_masters, name="roster"),
    path("land/", territories.add_territory, name="land"),
    path("land/ready/", built_in.pick_places, name="ready-places"),
    path("territories/<id:number>/edit/", territories.edit_territory, name="edit-territory"),
    path("opening/", opening.opening_position, name="opening"),
    path("share/", share.share, name="share"),
    path("map/choose/", map.choose_map, name="map-choose"),
    path("map/import/", import_map.import_map, name="import-map"),
    path("import/masters/", import_tables.import_masters, name="import-masters"),
    path("import/territories/", import_tables.import_territories, name="import-territories"),
    path("import/results/", import_results.import_results, name="import-results"),
]
