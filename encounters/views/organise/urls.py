from django.urls import path

from encounters.views.organise import (
    corrections,
    decrees,
    discord,
    export,
    index,
    lapses,
    roster_changes,
    rulings,
    seasons,
    todo,
)

ENCOUNTER, DECREE = {"kind": "encounter"}, {"kind": "decree"}

urlpatterns = [
    path("organise/", index.organise, name="organise"),
    path("todo/", todo.todo, name="todo"),
    path("todo/waiting/<id:number>/discard/", todo.discard, name="discard"),
    path("todo/lapses/<id:number>/let-stand/", lapses.settle, {"way": "stand"}, name="let-stand"),
    path("todo/lapses/<id:number>/accept/", lapses.settle, {"way": "accept"}, name="accept"),
    # Encounters
    path("encounters/<id:number>/amend/", corrections.amend, name="amend-encounter"),
    path("encounters/<id:number>/undo/", corrections.undo, name="undo"),
    path("encounters/<id:number>/void/", corrections.void, ENCOUNTER, name="void-encounter"),
    path("encounters/<id:number>/restore/", corrections.restore, ENCOUNTER, name="restore-encounter"),
    path("encounters/<id:number>/move/", corrections.move, ENCOUNTER, name="move-encounter"),
    path(
        "encounters/<id:number>/revisions/<id:revision>/",
        corrections.go_back,
        ENCOUNTER,
        name="go-back-encounter",
    ),
    path("imports/<id:number>/undo/", corrections.undo_import, name="undo-import"),
    # Decrees
    path("decrees/new/", decrees.issue, name="new-decree"),
    path("decrees/<id:number>/amend/", decrees.amend, name="amend-decree"),
    path("decrees/<id:number>/void/", corrections.void, DECREE, name="void-decree"),
    path("decrees/<id:number>/restore/", corrections.restore, DECREE, name="restore-decree"),
    path("decrees/<id:number>/move/", corrections.move, DECREE, name="move-decree"),
    path("decrees/<id:number>/revisions/<id:revision>/", corrections.go_back, DECREE, name="go-back-decree"),
    path("rules/change/", decrees.house_rules, name="house-rules"),
    # Masters and players
    path("masters/<id:number>/retire/", roster_changes.retire, name="retire"),
    path("players/<id:number>/merge/", roster_changes.merge, name="merge"),
    path("players/<id:number>/anonymise/", roster_changes.anonymise, name="anonymise"),
    # Deleting
    path("masters/<id:number>/delete/", roster_changes.delete, {"kind": "master"}, name="delete-master"),
    path("players/<id:number>/delete/", roster_changes.delete, {"kind": "player"}, name="delete-player"),
    path(
        "territories/<id:number>/delete/",
        roster_changes.delete,
        {"kind": "territory"},
        name="delete-territory",
    ),
    path("factions/<id:number>/delete/", roster_changes.delete, {"kind": "faction"}, name="delete-faction"),
    path("kit/<id:number>/delete/", roster_changes.delete, {"kind": "term"}, name="delete-term"),
    path("rulings/<id:number>/delete/", roster_changes.delete, {"kind": "ruling"}, name="delete-ruling"),
    # Rulings
    path("rulings/new/", rulings.ask, name="ask"),
    path("rulings/starters/", rulings.add_starters, name="starter-rulings"),
    path("rulings/<id:number>/edit/", rulings.edit, name="edit-ruling"),
    path("import/rulings/", rulings.import_rulings, name="import-rulings"),
    # The campaign as a whole
    path("discord/", discord.discord_settings, name="discord"),
    path("export/", export.export, name="export"),
    path("export/archive/", export.archive, name="archive"),
    path("close/", seasons.set_closed, {"closed": True}, name="close"),
    path("reopen/", seasons.set_closed, {"closed": False}, name="reopen"),
    path("next-season/", seasons.next_season, name="next-season"),
]
