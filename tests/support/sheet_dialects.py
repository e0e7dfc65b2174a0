"""Random seasons, and the many ways in which a club might keep one in a sheet."""

import datetime as dt
from itertools import groupby
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from tests.support.spreadsheets import Tab, delimited, markdown, ods_of, pasted, xlsx_of

LAND = {"Ramos": [1, 2], "von Schill": [3, 4], "Lilith": [5, 6], "Pandora": [7, 8]}
PLAYERS = ["Ivo", "Wren", "Zoë", "Jon M", "O'Neil", "Total"]
NOTES = ["", "", "Close", '"Close" game', "one, two; three", "in | out", "3-1 at half time"]
MONTHS = [
    "January February March April May",
    "Januar Februar März April Mai",
    "janvier février mars avril mai",
    "enero febrero marzo abril mayo",
    "januari februari maart april mei",
]
CHATTER = ["Who is in tonight?", "gg (really)", "Back at 7:30", "Total chaos"]
# What spoils a cell, by the kind of its column.
SLIPS = {
    "date": ["#REF!", "31/02/2021", "soon"],
    "master": ["#N/A", "Nobody Known", ""],
    "stake": ["#N/A", "99"],
    "vp": ["", "#VALUE!", "three"],
    "score": ["3-", "03-Jan", "#N/A"],
    "report": ["#N/A", "Ramos (Ivo, #1) 3- Lilith (Wren, #5), 25ss"],
}


class Side(NamedTuple):
    master: str
    player: str
    stake: int | None
    vp: int


class Game(NamedTuple):
    date: dt.date
    a: Side
    b: Side
    size: int
    notes: str


class Written(NamedTuple):
    data: bytes
    # The season as it should be stored. A sheet with winner and loser columns changes the order of the sides.
    games: list[Game]
    # The row with a slip in it, or None.
    spoilt_row: int | None


def season(chance):
    """Legal games over several nights, in which one game often stakes what the one before it won."""
    land, games = {master: [*held] for master, held in LAND.items()}, []
    # After the 12th, so that the first date shows whether the day or the month comes first.
    date = dt.date(2021, chance.randint(1, 3), chance.randint(13, 28))
    for _ in range(chance.randint(2, 4)):
        for first, second in chance.sample(
            [(a, b) for a in LAND for b in LAND if a < b], chance.randint(1, 3)
        ):
            a, b = (
                Side(master, player, land[master][-1] if land[master] else None, chance.randint(0, 8))
                for master, player in zip(
                    chance.sample([first, second], 2), chance.sample(PLAYERS, 2), strict=True
                )
            )
            loser, winner = sorted((a, b), key=lambda side: side.vp)
            is_repeat = any(_score(a, b) == _score(game.a, game.b) for game in games)
            if is_repeat or not (a.stake or b.stake) or len(land[winner.master]) == 7:
                continue
            if loser.stake and loser.vp < winner.vp:
                land[winner.master].append(land[loser.master].pop())
            games.append(Game(date, a, b, chance.choice([25, 35, 50]), chance.choice(NOTES)))
        date += dt.timedelta(chance.randint(3, 14))
    return games


def _score(*sides):
    return {(side.master, side.vp) for side in sides}


def write(games, chance, spoil=False):
    """The season in a random dialect. If `spoil`, one cell of one game has a slip in it."""
    form = chance.choice(["csv", "semicolons", "tabs", "pasted", "markdown", "xlsx", "ods"])
    is_workbook = form in ("xlsx", "ods")
    shape = chance.choice(["sides", "sides", "winner", "reports"])
    if shape == "winner":
        games = [game._replace(a=game.b, b=game.a) if game.b.vp > game.a.vp else game for game in games]
    headers = _headers(shape, chance)
    order = chance.sample(list(headers), len(headers)) if chance.random() < 0.5 else list(headers)
    spell_date, spell_stake = _date_style(chance, is_workbook), chance.choice([int, str, "#{}".format])
    nights = [list(night) for _, night in groupby(games, key=lambda game: game.date)]
    if len(nights) > 1 and chance.random() < 0.4:
        nights = [night[::-1] for night in reversed(nights)]
    spoilt_game = chance.choice(games) if spoil else None
    dating = chance.choice(
        ["cells", "cells", "merged" if is_workbook else "cells", "cells" if spoil else "headings"]
    )

    def row_of(cells):
        return [cells.get(name, "") for name in order]

    rows = [*chance.choice([[], [row_of({order[0]: "Spring league"}), row_of({})]]), row_of(headers)]
    rows += [["---"] * len(order)] if form == "markdown" else []
    merges, spoilt_row = [], None
    for night in nights:
        if dating == "headings":
            rows.append(row_of({order[0]: f"{night[0].date:%d %B %Y}"}))
        elif dating == "merged" and len(night) > 1:
            letter = get_column_letter(order.index("date") + 1)
            merges.append(f"{letter}{len(rows) + 1}:{letter}{len(rows) + len(night)}")
        for game in night:
            cells = _cells(game, spell_stake)
            if dating == "cells" or (dating == "merged" and game is night[0]):
                cells["date"] = spell_date(game.date)
            if game is spoilt_game:
                name = chance.choice(
                    [name for name in order if name in cells and name.split("_")[0] in SLIPS]
                )
                cells[name], spoilt_row = chance.choice(SLIPS[name.split("_")[0]]), len(rows) + 1
            rows.append(row_of(cells))
        if chance.random() < 0.3:
            rows.append(row_of({"report": chance.choice(CHATTER)}))
    fixture = {"date": spell_date(dt.date(2021, 5, 30)), "master_a": "Ramos", "master_b": "Lilith"}
    ends = [row_of(fixture), row_of({"void": False}), ["Total", *[""] * (len(order) - 2), 17]]
    rows += chance.sample(ends, chance.randint(0, 3))
    return Written(_saved(form, rows, merges, chance), games, spoilt_row)


def _headers(shape, chance):
    headers = {"date": chance.choice(["Date", "Timestamp", "Datum", "Date played", "When was it?"])}
    if shape == "reports":
        headers["report"] = chance.choice(["Result", "Message", "What happened", "Game"])
    else:
        numbered = [("{} 1", "{} 2"), ("{}_a", "{}_b"), ("P1 {}", "P2 {}"), ("{} #1", "{} #2")]
        by_result = [
            ("Winning {}", "Losing {}"),
            ("Winner's {}", "Loser's {}"),
            ("{} (winner)", "{} (loser)"),
        ]
        forms = chance.choice(by_result if shape == "winner" else numbered)
        words = {"master": "Master", "player": "Player", "stake": chance.choice(["Stake", "Territory"])}
        if chance.random() < 0.5:
            words["vp"] = chance.choice(["VP", "Score"])
        else:
            headers["score"] = "Score"
        for letter, form in zip("ab", forms, strict=True):
            headers |= {f"{name}_{letter}": form.format(word) for name, word in words.items()}
        if shape == "winner" and chance.random() < 0.5:
            headers |= {"master_a": "Winner", "master_b": "Loser"}
        headers["size"] = chance.choice(["Size", "SS", "Game size (ss)", "# of soulstones"])
    return headers | {"notes": "Notes", "void": "Void"}


def _date_style(chance, is_workbook):
    months = chance.choice(MONTHS).split()
    styles = [
        str,
        "{:%d/%m/%Y}".format,
        "{:%m/%d/%y}".format,
        "{:%a %d.%m.%Y}".format,
        lambda date: f"{date.day} {months[date.month - 1]} {date.year}",
        lambda date: f"{date + dt.timedelta(1):%Y/%m/%d} 6:14:02 AM GMT+10",
        lambda date: (date - dt.date(1899, 12, 30)).days,
    ]
    return chance.choice([*styles, *[lambda date: date] * 3 * is_workbook])


def _cells(game, spell_stake):
    def bracket(side):
        return f"({side.player}, #{side.stake})" if side.stake else f"({side.player})"

    a, b = game.a, game.b
    cells = {"size": game.size, "notes": game.notes, "void": False, "score": f"{a.vp}-{b.vp}"}
    cells["report"] = f"{a.master} {bracket(a)} {a.vp}-{b.vp} {b.master} {bracket(b)}, {game.size}ss"
    for letter, side in (("a", a), ("b", b)):
        cells |= {f"{name}_{letter}": value for name, value in side._asdict().items()}
        cells[f"stake_{letter}"] = spell_stake(side.stake) if side.stake else ""
    return cells


def _saved(form, rows, merges, chance):
    if form in ("xlsx", "ods"):
        tabs = [Tab("Season", rows, merges), *chance.choice([[], [Tab("Old", rows[:-1], hidden=True)]])]
        return (xlsx_of if form == "xlsx" else ods_of)(*reversed(tabs))
    savers = {
        "csv": delimited(),
        "semicolons": delimited(";", "cp1252", "\r\n"),
        "tabs": delimited("\t", "utf-16"),
        "pasted": pasted,
        "markdown": markdown,
    }
    return savers[form](rows)
