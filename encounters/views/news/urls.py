from django.urls import path

from encounters.views.news import reading

urlpatterns = [
    path("news/", reading.news_page, name="news"),
    path("news/<id:number>/", reading.notice_page, name="notice"),
]
