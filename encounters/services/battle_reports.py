"""Writing and removing a game's battle reports. They move no land, so a closed campaign still takes them."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign import limits
from campaign.deletion import delete_all
from campaign.digests import digest
from campaign.refusal import Refusal, counted
from campaign.services.bulk_deletion import load_all
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from campaign.services.rows import load
from campaign.text import clean_text
from encounters.ledger.log_lines import Aside, log_asides
from encounters.models import BattleReport, Entry
from encounters.services.challenges import Actor
from encounters.services.photos import NO_CHANGES, PhotoChanges, change_photos, remove_photos

NOT_YOURS_TO_REMOVE = "Only its author or an organiser can remove a battle report."


class Draft(NamedTuple):
    """What the form says about one battle report."""

    text: str
    photos: PhotoChanges = NO_CHANGES
    # `basis_of` the report as the form first showed it. Empty replaces whatever is there.
    basis: str = ""


def basis_of(report: BattleReport) -> str:
    return digest(report.text)


def has_played(actor: Actor, game: Entry) -> bool:
    return actor.player_id in (game.a_player_id, game.b_player_id)


def may_write(actor: Actor, game: Entry) -> bool:
    return game.is_game and not game.void and (actor.is_organiser or has_played(actor, game))


def may_remove(actor: Actor, report: BattleReport) -> bool:
    """Its author may, even if the game has since been voided or given to another player."""
    return actor.is_organiser or (report.player_id is not None and report.player_id == actor.player_id)


def signs_as(actor: Actor, game: Entry) -> int | None:
    """The key of the player whose report they write. An organiser who did not play writes the organisers'."""
    return actor.player_id if has_played(actor, game) else None


def own_report(actor: Actor, game: Entry) -> BattleReport:
    """The one that they would edit, or else a new one that is not yet saved."""
    player_id = signs_as(actor, game)
    found = game.battle_reports.filter(player=player_id).first()
    return found or BattleReport(campaign=game.campaign, entry=game, player_id=player_id)


def check_may_write(actor: Actor, game: Entry) -> None:
    if game.void:
        raise Refusal("void", f"Game {game.number} is void, so no battle report can be written on it.")
    if not may_write(actor, game):
        raise Refusal(
            "forbidden",
            f"Only the two players of game {game.number}, or an organiser, can write its battle report. "
            "If you played it, ask an organiser to tie your account to your name.",
        )


def write_battle_report(writer: Writer, game_number: int, actor: Actor, draft: Draft) -> Outcome:
    """Adds the actor's report on a game, or changes the one that they have."""
    game = load(writer, Entry, kind=Entry.Kind.ENCOUNTER, number=game_number)
    check_may_write(actor, game)
    report = own_report(actor, game)
    text = _checked_text(draft.text)
    if draft.basis and draft.basis != basis_of(report) and text != report.text:
        since = "written or changed" if report.pk else "removed"
        raise Conflict(
            f"Your battle report has been {since} since this form was opened, so nothing was stored. "
            "Save again to have this one in its place, or open the game afresh to see it.",
            basis_of(report),
        )
    is_new = not report.pk
    report.text = text
    report.save()
    warnings = change_photos(writer, report, draft.photos)
    if not text and not report.photos.exists():
        advice = "" if is_new else " To take the whole report away, remove it on the game's page."
        raise Refusal("unreadable", f"Write a few words, or add a picture.{advice}", "text")
    _log(writer, [game], "Wrote" if is_new else "Edited")
    return Outcome(
        done=["Your battle report is saved."],
        warnings=warnings,
        pk=report.pk,
        address=game.get_absolute_url(),
    )


def _checked_text(typed: str) -> str:
    text = clean_text(typed, "A battle report")
    if len(text) > limits.BATTLE_REPORT:
        message = (
            f"A battle report can have at most {limits.BATTLE_REPORT:,} characters; this has {len(text):,}."
        )
        raise Refusal("limit", message, "text")
    return text


def remove_battle_report(writer: Writer, number: int, actor: Actor, only_photo: int | None = None) -> Outcome:
    """With `only_photo`, which is a picture's number, the rest of the report stays."""
    report = load(writer, BattleReport, number=number)
    if not may_remove(actor, report):
        raise Refusal("forbidden", NOT_YOURS_TO_REMOVE)
    if only_photo is None:
        return remove_battle_reports(writer, [report.pk])
    if not (photo := report.photos.filter(number=only_photo).first()):
        raise Refusal("not-found", "That picture has already been removed.")
    return remove_photos(writer, [photo.pk])


def remove_battle_reports(writer: Writer, pks: Sequence[int]) -> Outcome:
    """For the site admin, whoever wrote them. Their pictures go too."""
    reports = load_all(writer, BattleReport, pks)
    games = Entry.objects.in_bulk({report.entry_id for report in reports})
    _log(writer, [games[report.entry_id] for report in reports], "Removed")
    delete_all(writer.campaign, reports)
    return Outcome(done=[f"Removed {counted(len(reports), 'battle report')}."])


def _log(writer: Writer, games: Sequence[Entry], verb: str) -> None:
    asides = (Aside(f"{verb} a battle report on {game}", game.number) for game in games)
    log_asides(writer.campaign, writer.author, asides)
