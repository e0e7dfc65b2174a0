from django.urls import path

from encounters.views.nights import reading

urlpatterns = [
    path("nights/", reading.night_list, name="nights"),
    path("nights/<id:number>/", reading.night_page, name="night"),
]
