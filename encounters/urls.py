from django.urls import include, path

from encounters.api.routes import api, nowhere
from encounters.pages import (
    chains,
    charts,
    club,
    corrections,
    decrees,
    discord,
    entry,
    feed,
    history,
    import_results,
    import_setup,
    land,
    leaving,
    map,
    mapmaking,
    night,
    opening,
    overview,
    people,
    pregame,
    record,
    reporting,
    seasons,
    standings,
    territories,
    todo,
)

in_campaign = [
    path("", overview.overview, name="overview"),
    path("map/", map.page, name="map"),
    path("standings/", standings.page, name="standings"),
    path("territories/", territories.page, name="territories"),
    path("history/", history.page, name="history"),
    path("territories/<id:number>/", territories.one, name="territory"),
    path("territories/<id:number>/card/", territories.card, name="territory-card"),
    path("masters/<id:number>/", people.master, name="master"),
    path("players/<id:number>/", people.player, name="player"),
    path("map.svg", map.svg, name="map-svg"),
    path("map/timeline.json", map.timeline, name="timeline"),
    path("map.png", map.png, name="map-png"),
    path("poster/", map.poster, name="poster"),
    path("control/", charts.control, name="control"),
    path("control.svg", charts.control, {"as_svg": True}, name="control-svg"),
    path("territories/<id:number>/holders/", charts.holders, name="holders"),
    path("territories/<id:number>/holders.svg", charts.holders, {"as_svg": True}, name="holders-svg"),
    path("rules/", overview.rules, name="rules"),
    path("log/", overview.log, name="log"),
    path("feed.atom", feed.feed, name="feed"),
    # Club night
    path("pairings/", night.pairings, name="pairings"),
    path("card/", pregame.card, name="card"),
    path("print/", night.print_pack, name="print"),
    path("me/", reporting.mine, name="mine"),
    path("reports/<id:number>/", reporting.answer, name="answer"),
    # Recording and correcting
    path("record/", record.page, name="record"),
    path("encounters/<id:number>/amend/", corrections.amend, name="amend-encounter"),
    path("encounters/<id:number>/undo/", corrections.undo, name="undo"),
    path("decrees/new/", decrees.issue, name="new-decree"),
    path("decrees/<id:number>/amend/", decrees.amend, name="amend-decree"),
    path("rules/change/", decrees.house_rules, name="house-rules"),
    path("todo/", todo.page, name="todo"),
    path("todo/waiting/<id:number>/discard/", todo.discard, name="discard"),
    path("todo/lapses/<id:number>/let-stand/", chains.settle, {"way": "stand"}, name="let-stand"),
    path("todo/lapses/<id:number>/accept/", chains.settle, {"way": "accept"}, name="accept"),
    path("imports/<id:number>/undo/", corrections.undo_import, name="undo-import"),
    # Setting up, and a club's life
    path("organise/", seasons.organise, name="organise"),
    path("land/", land.listing, name="land"),
    path("territories/<id:number>/edit/", land.edit, name="edit-territory"),
    path("map/choose/", mapmaking.choose, name="map-choose"),
    path("map/import/", mapmaking.from_file, name="import-map"),
    path("masters/roster/", import_setup.roster, name="roster"),
    path("land/ready/", import_setup.ready_places, name="ready-places"),
    path("import/masters/", import_setup.import_masters, name="import-masters"),
    path("import/territories/", import_setup.import_territories, name="import-territories"),
    path("import/results/", import_results.page, name="import-results"),
    path("discord/", discord.page, name="discord"),
    path("share/", leaving.share, name="share"),
    path("export/", leaving.export, name="export"),
    path("export/archive/", leaving.archive, name="archive"),
    path("opening/", opening.page, name="opening"),
    path("masters/<id:number>/retire/", club.retire, name="retire"),
    path("players/<id:number>/merge/", club.merge, name="merge"),
    path("players/<id:number>/anonymise/", club.anonymise, name="anonymise"),
    path("close/", seasons.set_closed, {"closed": True}, name="close"),
    path("reopen/", seasons.set_closed, {"closed": False}, name="reopen"),
    path("next-season/", seasons.next_season, name="next-season"),
]
for kind in ("encounter", "decree"):
    one, which = f"{kind}s/<id:number>/", {"kind": kind}
    in_campaign += [
        path(one, entry.page, which, name=kind),
        path(f"{one}void/", corrections.void, which, name=f"void-{kind}"),
        path(f"{one}restore/", corrections.restore, which, name=f"restore-{kind}"),
        path(f"{one}move/", corrections.move, which, name=f"move-{kind}"),
        path(f"{one}revisions/<id:revision>/", corrections.go_back, which, name=f"go-back-{kind}"),
    ]
for kind, (rows, *_) in club.DELETABLE.items():
    in_campaign.append(
        path(f"{rows}/<id:number>/delete/", club.delete, {"kind": kind}, name=f"delete-{kind}")
    )

urlpatterns = [
    path("c/<slug:slug>/", include(in_campaign)),
    path("import/", leaving.import_campaign, name="import-campaign"),
    path("api/v1/", api.urls),
    path("api/<path:rest>", nowhere, name="api-nowhere"),
]
