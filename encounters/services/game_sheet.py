"""Opening a game sheet, and taking a step on one."""

from collections.abc import Mapping

from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.game_sheet import storage
from encounters.models import Sheet
from encounters.presenters import matchup
from encounters.presenters.moment import Moment
from encounters.rules.legality import Code


def open_sheet(
    writer: Writer, chosen: Mapping[str, str], for_a_member: bool, must_choose: bool = False
) -> Outcome:
    """`chosen` gives the public numbers of `a_master`, `a_stake`, `b_master` and `b_stake`, and any players' names.

    A Master whose stake is not given stakes their first territory. `must_choose` refuses that if they have a choice.
    """
    moment = Moment.today(writer.campaign)
    if not (corners := matchup.corners(moment, chosen)):
        raise Refusal("impossible-step", "Choose two Masters first.")
    for corner in corners:
        asked = chosen.get(f"{corner.letter}_stake", "")
        if asked.isdigit() and not (corner.stake and str(corner.stake.territory.number) == asked):
            raise _no_longer_offered(corner, asked[:9])
        if must_choose and not corner.has_chosen and corner.has_a_choice:
            raise Refusal("stake-missing", f"Choose what {corner.master} stakes, then open the sheet.")
    if obstacle := matchup.obstacle(moment, corners):
        raise Refusal("impossible-step", obstacle)
    sides = [(corner.master, corner.stake) for corner in corners]
    players = {corner.letter: corner.player for corner in corners if corner.player}
    offers = {corner.letter: corner.offer for corner in corners if corner.offer}
    sheet = storage.open_sheet(writer.campaign, sides, for_a_member, players, moment.bonuses, offers)
    return Outcome(pk=sheet.pk, address=sheet.get_absolute_url())


def _no_longer_offered(corner: matchup.Corner, stake: str) -> Refusal:
    offer = corner.offer
    if offer and stake.isascii() and (why_not := offer.why_not(int(stake))):
        is_held = offer.board.holder(int(stake)) == corner.master.pk
        code = Code.STAKE_NOT_ON_BORDER if is_held else Code.STAKE_NOT_HELD
        return Refusal(code.value, f"{corner.master} cannot stake #{stake}: {why_not}. Choose another stake.")
    return Refusal("stake-not-held", f"{corner.master} no longer holds #{stake}. Choose another stake.")


def take_step(
    writer: Writer, sheet_id: int, counter: int | None, event: Mapping[str, object], phone: str = ""
) -> Outcome:
    """Perform it outside any campaign: it locks only its own sheet. `counter` is the one that the page showed."""
    sheet = Sheet.objects.select_for_update().filter(pk=sheet_id).first()
    if sheet is None:
        raise Refusal("not-found", "This sheet has been deleted.")
    storage.step(sheet, counter, event, phone)
    return Outcome(pk=sheet.pk, address=sheet.get_absolute_url())
