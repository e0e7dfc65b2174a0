from django.urls import path

from encounters.views.nights import planning, reading, tables

urlpatterns = [
    path("nights/", reading.night_list, name="nights"),
    path("nights.ics", reading.calendar, name="nights-ics"),
    path("nights/new/", planning.new_night, name="new-night"),
    path("nights/<id:number>/", reading.night_page, name="night"),
    path("nights/<id:number>/edit/", planning.edit_night, name="edit-night"),
    path("nights/<id:number>/delete/", planning.delete_night, name="delete-night"),
    path("nights/<id:number>/people/", planning.attendance, name="night-people"),
    path("nights/<id:number>/pair/", tables.pair_night, name="pair-night"),
    path("nights/<id:number>/tables/", tables.change_tables, name="night-tables"),
    path("nights/<id:number>/announce/", planning.announce_night, name="announce-night"),
]
