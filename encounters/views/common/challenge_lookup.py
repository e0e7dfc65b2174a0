"""Finding the challenge that an address names by its public number."""

from django.http import Http404

from encounters.presenters.challenges import ShownChallenge, shown
from encounters.presenters.moment import Moment


def challenge_or_404(today: Moment, number: int) -> ShownChallenge:
    for challenge in shown(today, today.cast.campaign.challenges.filter(number=number)):
        return challenge
    raise Http404
