"""A night whose tables are already seated."""

from tests.support.club import MARCH_1


def night_of(club, *tables, date=MARCH_1):
    """Each table is written like "Ramos/Jon M v Lilith/Sam"."""
    night = club.campaign.nights.create(date=date, soulstones=35, paired=True)
    for number, table in enumerate(tables, 1):
        seats = {}
        for letter, seat in zip("ab", table.split(" v "), strict=True):
            master, name = seat.split("/")
            player, _ = club.campaign.players.get_or_create(name=name)
            night.attendance.get_or_create(player=player, defaults={"master": club.masters[master]})
            seats |= {f"{letter}_master": club.masters[master], f"{letter}_player": player}
        night.tables.create(number=number, **seats)
    return night
