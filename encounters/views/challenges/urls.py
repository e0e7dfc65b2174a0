from django.urls import path

from encounters.views.challenges import answering, score, sending

urlpatterns = [
    path("challenges/", sending.challenge_list, name="challenges"),
    path("challenges/new/", sending.new_challenge, name="new-challenge"),
    path("challenges/<id:number>/", answering.challenge_page, name="challenge"),
    path("challenges/<id:number>/answer/", answering.answer_challenge, name="answer-challenge"),
    path("challenges/<id:number>/score/", score.report_score, name="challenge-score"),
]
