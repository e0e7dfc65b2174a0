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
    website,
)

urlpatterns = [
    path("masters/roster/", built_in.pick_masters, name="roster"),
    path("land/", territories.add_territory, name="land"),
    path("land/ready/", built_in.pick_places, name="ready-places"),
    path("territories/<id:number>/edit/", territories.edit_territory, name="edit-territory"),
    path("opening/", opening.opening_position, name="opening"),
    path("share/", share.share, name="share"),
    path("share/website.zip", website.download_website, name="website-zip"),
    path("share/address/", website.give_address, name="website-address"),
    path("share/folder/", website.give_folder, name="website-folder"),
    path("share/republish/", website.republish_now, name="republish"),
    path("map/choose/", map.choose_map, name="map-choose"),
    path("map/import/", import_map.import_map, name="import-map"),
    path("import/masters/", import_tables.import_masters, name="import-masters"),
    path("import/territories/", import_tables.import_territories, name="import-territories"),
    path("import/results/", import_results.import_results, name="import-results"),
]
