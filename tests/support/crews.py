"""A club in which two people play Lilith."""

from tests.support.nights import give_players


def add_crew(club, name="Lilith II", player="Mo", first="Lilith"):
    campaign = club.campaign
    played_by = campaign.players.get_or_create(name=player)[0] if player else None
    crew = campaign.masters.create(name=name, crew_of=campaign.masters.get(name=first), played_by=played_by)
    club.masters[name] = crew
    return crew


def with_two_liliths(club):
    """Sam has the first, and Mo the landless Lilith II."""
    give_players(club)
    add_crew(club)
    return club


def links(campaign):
    """Each Master's usual player and first, for those who have either."""
    rows = campaign.masters.values_list("name", "played_by__name", "crew_of__name")
    return {name: (player, first) for name, player, first in rows if player or first}
