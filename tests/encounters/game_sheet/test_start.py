"""A sheet's start keeps the JSON in which released versions stored it."""

from encounters.game_sheet.rules.fold import laid
from encounters.game_sheet.storage import open_sheet
from encounters.presenters.standings import Held
from territories.models import KitEntry


def test_terms_and_buffs_are_stored_as_arrays_and_read_back(club):
    campaign = club.campaign
    campaign.kit, campaign.phases = True, "Dawn; Dusk"
    tough = KitEntry.objects.create(
        campaign=campaign, name="Tough", kind="trait", text="Hard.", effect="tough", metal="Iron"
    )
    campaign.territories.filter(number=35).update(
        duration="once", then="permanent", until="it rains", grants=tough, rank=2
    )
    ramos, lilith = club.masters["Ramos"], club.masters["Lilith"]
    stake = Held(campaign.territories.get(number=35), ramos, salted=False)
    sheet = open_sheet(campaign, [(ramos, stake), (lilith, None)])
    sheet.refresh_from_db()
    assert sheet.start == {
        "phases": ["Dawn", "Dusk"],
        "terms": [["Tough", "trait", "Hard.", "tough", "", "Iron"]],
        "a": {
            "name": "Ramos",
            "master": ramos.number,
            "number": 35,
            "stake": "#35 Broken Crypt",
            "salted": False,
            "buff": ["Buff 35", "once", "permanent", "it rains", "Tough", 2],
        },
        "b": {
            "name": "Lilith",
            "master": lilith.number,
            "number": None,
            "stake": "",
            "salted": False,
            "buff": None,
        },
    }
    table = laid(sheet.start)
    buff = table.camps["a"].buff
    assert table.terms == {"Tough": tough.term()}
    assert (buff.then, buff.until, buff.grants, buff.rank) == ("permanent", "it rains", "Tough", 2)
