from django.urls import path

from encounters.views.organise import (
    awards,
    corrections,
    decrees,
    deleting,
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
    path("todo/waiting/<id:number>/discard/", todo.discard_waiting_game, name="discard"),
    path("todo/lapses/<id:number>/let-stand/", lapses.let_stand, name="let-stand"),
    path("todo/lapses/<id:number>/accept/", lapses.accept_lapse, name="accept"),
    path("todo/lapses/<id:number>/reopen/", lapses.reopen_lapse, name="reopen-lapse"),
    # Encounters
    path("encounters/<id:number>/amend/", corrections.amend_game, name="amend-encounter"),
    path("encounters/<id:number>/undo/", corrections.undo_recording, name="undo"),
    path("encounters/<id:number>/void/", corrections.void_entry, ENCOUNTER, name="void-encounter"),
    path("encounters/<id:number>/restore/", corrections.restore_entry, ENCOUNTER, name="restore-encounter"),
    path("encounters/<id:number>/move/", corrections.move_entry, ENCOUNTER, name="move-encounter"),
    path(
        "encounters/<id:number>/revisions/<id:revision>/",
        corrections.go_back,
        ENCOUNTER,
        name="go-back-encounter",
    ),
    path("imports/<id:number>/undo/", corrections.undo_import, name="undo-import"),
    # Decrees
    path("decrees/new/", decrees.issue_decree, name="new-decree"),
    path("decrees/<id:number>/amend/", decrees.amend_decree, name="amend-decree"),
    path("decrees/<id:number>/void/", corrections.void_entry, DECREE, name="void-decree"),
    path("decrees/<id:number>/restore/", corrections.restore_entry, DECREE, name="restore-decree"),
    path("decrees/<id:number>/move/", corrections.move_entry, DECREE, name="move-decree"),
    path("decrees/<id:number>/revisions/<id:revision>/", corrections.go_back, DECREE, name="go-back-decree"),
    path("rules/change/", decrees.change_house_rules, name="house-rules"),
    # Masters and players
    path("players/add/", roster_changes.add_player, name="add-player"),
    path("masters/<id:number>/retire/", roster_changes.retire, name="retire"),
    path("masters/<id:number>/bring-back/", roster_changes.bring_back, name="bring-back"),
    path("players/<id:number>/merge/", roster_changes.merge, name="merge"),
    path("players/<id:number>/anonymise/", roster_changes.anonymise, name="anonymise"),
    # Deleting
    path("masters/<id:number>/delete/", deleting.delete_master, name="delete-master"),
    path("players/<id:number>/delete/", deleting.delete_player, name="delete-player"),
    path("territories/<id:number>/delete/", deleting.delete_territory, name="delete-territory"),
    path("factions/<id:number>/delete/", deleting.delete_faction, name="delete-faction"),
    path("kit/<id:number>/delete/", deleting.delete_kit_entry, name="delete-term"),
    path("rulings/<id:number>/delete/", deleting.delete_ruling, name="delete-ruling"),
    # Rulings
    path("rulings/new/", rulings.add_ruling, name="ask"),
    path("rulings/starters/", rulings.add_starter_rulings, name="starter-rulings"),
    path("rulings/<id:number>/edit/", rulings.edit_ruling, name="edit-ruling"),
    path("import/rulings/", rulings.import_rulings, name="import-rulings"),
    # Awards
    path("awards/", awards.awards, name="awards"),
    path("awards/<id:number>/edit/", awards.edit_award, name="edit-award"),
    path("awards/<id:number>/delete/", awards.delete_award, name="delete-award"),
    # The campaign as a whole
    path("discord/", discord.discord_settings, name="discord"),
    path("export/", export.export, name="export"),
    path("export/archive/", export.download_archive, name="archive"),
    path("close/", seasons.close_campaign, name="close"),
    path("reopen/", seasons.reopen_campaign, name="reopen"),
    path("next-season/", seasons.next_season, name="next-season"),
]
