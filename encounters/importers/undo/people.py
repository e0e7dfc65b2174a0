"""Taking back what an import did to the links between people: separate crews, and the players that it added."""

from collections.abc import Collection, Iterator, Mapping

from django.db.models import ForeignObjectRel

from campaign.models import Campaign, Player
from campaign.refusal import Refusal
from campaign.services.rows import Edit, apply


def put_back_crews(campaign: Campaign, firsts: Mapping[int, object]) -> Iterator[str]:
    """Links each Master to the first whom they had, both by number. Yields a sentence for each that cannot be."""
    masters = campaign.masters.filter(number__in=firsts)
    # All are unlinked first, since one at a time they could pass through a chain.
    masters.update(crew_of=None)
    keys: dict[object, int] = dict(campaign.masters.values_list("number", "pk"))
    for master in masters:
        try:
            apply(Edit({"crew_of_id": keys.get(firsts[master.number])}), master)
            master.save()
        except Refusal as refusal:
            yield f"{master} is left as a Master of their own. {refusal.message}"


def unused_players(campaign: Campaign, numbers: Collection[int]) -> list[Player]:
    """Those of these players who have no alias, and whom no game, Master, account, night or other row names."""
    players = {player.pk: player for player in campaign.players.filter(number__in=numbers, aliases="")}
    for relation in Player._meta.get_fields(include_hidden=True):
        if players and isinstance(relation, ForeignObjectRel):
            column, rows = relation.field.name, relation.field.model._default_manager
            used = set(rows.filter(**{f"{column}__in": players}).order_by().values_list(column, flat=True))
            players = {pk: player for pk, player in players.items() if pk not in used}
    return list(players.values())
