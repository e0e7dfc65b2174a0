from django.urls import path

from encounters.views.news import reading, recaps, story, writing

urlpatterns = [
    path("news/", reading.news_page, name="news"),
    path("news/<id:number>/", reading.notice_page, name="notice"),
    path("news/<day:day>/", recaps.recap_page, name="recap"),
    path("news/new/", writing.new_notice, name="new-notice"),
    path("news/<id:number>/edit/", writing.edit_notice, name="edit-notice"),
    path("news/<id:number>/pin/", writing.pin_notice, name="pin-notice"),
    path("news/<id:number>/delete/", writing.delete_notice, name="delete-notice"),
    path("story/", story.story_page, name="story"),
    path("story/<day:day>/", story.story_page, name="story-from"),
    path("story/ending/", story.story_ending, name="story-end"),
    path("rules/own/", writing.own_rules, name="own-rules"),
]
