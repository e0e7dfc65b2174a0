"""The demo's invented notices, and its club's own rules."""

import datetime as dt
from functools import partial

from campaign.models import Campaign
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.demo.pictures import city_at_dusk
from encounters.ledger import state
from encounters.services.notices import save_notice
from encounters.services.own_rules import set_own_rules
from encounters.services.photos import NewPhoto, PhotoChanges

AUTHOR = "the demo"
OPENING = """\
The last train out left at dusk, and it was full. Those who stayed have bolted their doors and chalked a price on them.

**Ten crews** have carved up the city, and not one of them is content with its share. From tonight, every game is \
played for a street, a cellar or a stretch of swamp.

- Stake one territory that you hold. Win, and you take theirs.
- Draw, and both are *salted*: no good to anyone until they are won with again.
- Lose everything, and you fight on from the gutter."""
HALFWAY = """\
Our correspondent has walked the whole map this week, and needs new boots. Some doors have had their locks changed so \
often that the smith now calls without being sent for.

> I pay my rent on Friday to whoever is standing in the yard.
>
> — a laundress, who asked that we not say which yard

If you have had a bad month, take heart. Nobody is out of this war until they stop turning up."""
PINNED = """\
The back room is ours until eleven from now on, so there is time for a second game if your first ends badly.

**Bring a painted crew** to the next night and the first pot of tea is on the club. Newcomers are welcome at any time: \
we have a spare crew, and somebody patient to play it against."""
OWN_RULES = """\
- **Proxies** are welcome, if the base is the right size and your opponent can tell what it is.
- Games start by half past seven. At ten, finish the turn and count the score.
- Report your game before you leave. The winner does the typing."""


def add_notices(campaign: Campaign) -> None:
    """One opens the season, one comes halfway through it, and the latest is pinned."""
    games = state.games(campaign)
    first, last = games.earliest("position").date, games.latest("position").date
    for date, title, text in (
        (first - dt.timedelta(days=1), "The city is up for the taking", OPENING),
        (first + (last - first) // 2, "Locksmiths report a record year", HALFWAY),
        (last + dt.timedelta(days=1), "Longer nights, and free tea for painted crews", PINNED),
    ):
        edit = Edit({"date": date, "title": title, "text": text, "pinned": text == PINNED})
        photos = [NewPhoto(city_at_dusk(), "The city, from the last train")] if text == OPENING else []
        perform(partial(save_notice, edit=edit, photos=PhotoChanges(photos)), campaign, AUTHOR)
    perform(partial(set_own_rules, text=OWN_RULES), campaign, AUTHOR)
