from django.urls import path

from encounters.views.play import (
    battle_reports,
    game_sheet,
    night_results,
    pairings,
    player_reports,
    pregame_card,
    print_pack,
    record,
)

urlpatterns = [
    path("pairings/", pairings.pairings, name="pairings"),
    path("print/", print_pack.print_pack, name="print"),
    path("card/", pregame_card.pregame_card, name="card"),
    path("sheets/", game_sheet.sheet_list, name="sheets"),
    path("sheets/new/", game_sheet.open_sheet, name="new-sheet"),
    path("record/", record.record_game, name="record"),
    path("nights/<id:number>/results/", night_results.night_results, name="night-results"),
    path("me/", player_reports.my_games, name="mine"),
    path("reports/<id:number>/", player_reports.answer_report, name="answer"),
    path(
        "encounters/<id:number>/battle-report/",
        battle_reports.write_battle_report,
        name="write-battle-report",
    ),
    path(
        "battle-reports/<id:number>/remove/", battle_reports.remove_battle_report, name="remove-battle-report"
    ),
]
