"""Random seasons, written in many chat dialects. Each game is read back exactly, or is refused with its line."""

import datetime as dt
import random
from collections.abc import Callable
from typing import NamedTuple

import pytest
from babel.dates import format_date, format_skeleton, format_time, get_relative_name

from campaign.source import Source
from encounters.importers import chat, result_dates, results
from encounters.importers.reading import Choices
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.rules.report import Report, ReportedSide, printed
from tests.support.club import command

LOCALES = (
    "en_GB en_US de fr fr_CA es es_MX pt it nl pl cs sv da nb fi hu ro el ru uk tr ja ko zh zh_Hant vi id"
)
PLAYERS = ("Jon M", "Emrys", "Sam", "Zoë", "Jan", "Mai")
SENDERS = (
    *PLAYERS,
    "+1 (555) 010-0199",
    "~ Wren",
    "xX_tam_Xx",
    "Ivo (Guild) 🎲",
    "Odile#0042",
    "山姆",
    "May 4",
)
JOINS = (", ", " ", " à ", " um ", " at ")
CHATTER = (
    "gg",
    "that 3-1 hurt",
    "rematch on 9 March 2021?",
    "thanks — see you at 19:30",
    "1/2 of us are away",
    "today",
)
DAMAGE = (
    lambda stamp: "zzz 21:14",
    lambda stamp: f"{stamp} zzz",
    lambda stamp: "31/31/2021 21:14",
    lambda stamp: "Tuesday 21:14",
)


class Dialect(NamedTuple):
    """How a program writes a message. `header` has fields for the stamp and the sender."""

    header: str
    marks: tuple[str, ...] = ()
    has_years: bool = True
    says_yesterday: bool = False


IPHONE_MARKS = (" \u200eimage omitted", " \u200eBild weggelassen", " \u200e<attached: 00000012-PHOTO.jpg>")
DIALECTS = (
    Dialect("{stamp} - {sender}: ", (" <This message was edited>", " <Se editó este mensaje.>")),
    Dialect("\u200e[{stamp}] {sender}: ", IPHONE_MARKS),
    Dialect("[{stamp}] {sender}: ", has_years=False),
    Dialect(
        "{sender} — {stamp}\n",
        (" (edited)", " (bearbeitet)", " (edited)Friday, 1 January 2021 09:00"),
        True,
        True,
    ),
    Dialect("\n{sender}, [{stamp}]\n"),
    Dialect("\nFrom: {sender}\nType: incoming\nSent: {stamp}\n\n"),
)


class Written(NamedTuple):
    text: str
    # Each game, by the number of its line.
    games: dict[int, Dated]
    # The lines of the games whose header was damaged.
    damaged: set[int]
    # Whether its dates in figures put the day or the month first.
    order: str


def season(chance, cast, today):
    """Draws between the Masters who hold land, so that each game is legal. The last may be today."""
    held = list(cast.campaign.holdings.values_list("holder", "territory__number"))
    date, games = today - dt.timedelta(chance.choice([0, 1, 40])), []
    for vp in range(8):
        a, b = (
            ReportedSide(master, chance.choice(PLAYERS), stake, vp)
            for master, stake in chance.sample(held, 2)
        )
        games.append(Dated(date, Report(a, b, chance.choice([25, 50]))))
        date -= dt.timedelta(chance.choice([0, 1, 7, 30]))
    return games[::-1]


def stamp_writer(chance, dialect, locale, today) -> Callable[[dt.date], str]:
    style, join = chance.choice(["short", "short", "medium", "long", "full"]), chance.choice(JOINS)
    clock, is_time_first = chance.choice(["short", "medium", "H:mm", "h:mm a"]), chance.random() < 0.15
    # Only the Korean clock shows that "26. 3. 17." starts with the year. A copy with no years has no seconds.
    if locale == "ko" or (clock == "medium" and not dialect.has_years):
        clock = "short"

    def stamp(date):
        time = format_time(dt.time(chance.randrange(24), chance.randrange(60), 7), clock, locale=locale)
        if dialect.says_yesterday and (today - date).days < 2:
            return f"{get_relative_name('day', (date - today).days, locale=locale)}{join}{time}"
        day = (
            format_date(date, style, locale)
            if dialect.has_years
            else format_skeleton("Md", date, locale=locale)
        )
        return f"{time}, {day}" if is_time_first and dialect.has_years else f"{day}{join}{time}"

    return stamp


def write(chance, games, cast, today, damage):
    dialect, locale = chance.choice(DIALECTS), chance.choice(LOCALES.split())
    stamp = stamp_writer(chance, dialect, locale, today)
    text, lines, damaged = "", {}, set()
    for game in games:
        is_damaged = chance.random() < damage
        written = chance.choice(DAMAGE)(stamp(game.date)) if is_damaged else stamp(game.date)
        text += dialect.header.format(stamp=written, sender=chance.choice(SENDERS))
        if chance.random() < 0.4:
            text += f"{chance.choice(CHATTER)}\n"
        if lines and chance.random() < 0.2:
            text += f"> {printed(chance.choice(list(lines.values())).report, cast.names)}\n"
        text += printed(game.report, cast.names) + chance.choice(["", *dialect.marks]) + "\n"
        lines[text.count("\n")] = game
        if is_damaged:
            damaged.add(text.count("\n"))
    sample = dt.date(2021, 3, 17)
    figures = (
        format_date(sample, "short", locale)
        if dialect.has_years
        else format_skeleton("Md", sample, locale=locale)
    )
    order = "day" if figures.index("17") < figures.index("3") else "month"
    return Written(text.replace("\n", chance.choice(["\n", "\r\n"])), lines, damaged, order)


def check(club, seeds, damage):
    cast, today = Cast(club.campaign), club.campaign.today()
    for seed in seeds:
        chance = random.Random(seed)
        written = write(chance, season(chance, cast, today), cast, today, damage)
        source = Source("chat", written.text.encode())
        assert results.table_in(source) is None
        # Left to itself it may ask which way round the dates are. Once told, it has nothing to ask.
        for order in (None, written.order):
            choices = Choices(order=order)
            reading = chat.read_text(source, cast, choices)
            read = {found.line: game for found, game in result_dates.with_dates(reading, choices, today)}
            refused = {
                found.problem.line: found.problem.refusal.code for found in reading.found if found.problem
            }
            story = f"seed {seed}: {refused}\n{written.text}"
            assert read == {line: game for line, game in written.games.items() if line not in refused}, story
            asked = {line for line, code in refused.items() if code == "ambiguous-date" and not order}
            assert refused.keys() - asked == written.damaged, story


@pytest.mark.parametrize("damage", [0, 0.25], ids=["whole", "damaged"])
def test_a_season_reads_back_exactly_or_is_refused_with_its_line(club, damage):
    check(club, range(80), damage)


@pytest.mark.slow
@pytest.mark.one_database
def test_many_more_seasons(club):
    check(club, range(80, 1_500), damage=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_what_is_read_is_what_is_stored(club, file, seed):
    chance, cast, today = random.Random(seed), Cast(club.campaign), club.campaign.today()
    games = season(chance, cast, today)
    written = write(chance, games, cast, today, damage=0)
    command("import_results", "war", file(written.text), f"--{written.order}-first")
    cast = Cast(club.campaign)
    assert [Dated(entry.date, cast.report(entry)) for entry in club.campaign.entries.all()] == games
