"""The columns of a table of results, and which side each belongs to."""

from campaign import names
from campaign.tabular.layout import Column, Layout

WINNING = ("winner", "winners", "winning", "victor")
LOSING = ("loser", "losers", "losing", "defeated")
SIDE_COLUMNS = ("master", "player", "stake", "vp")
SIDE_LABELS = {"master": "Master", "player": "player", "stake": "side’s stake", "vp": "side’s VP"}


def _side_columns(name: str, words: str, required: bool = False) -> list[Column]:
    """A column for each side, known by headers such as "Master A", "First Master", "P1 Master" and "Winning Master".

    `words` are the column's names, separated by commas. If both are headed alike, the first goes to side a.
    """
    columns = []
    for letter, figure, ordinal, results in (("a", 1, "first", WINNING), ("b", 2, "second", LOSING)):
        forms = (
            f"{{}} {letter}",
            f"{{}} {figure}",
            f"{letter} {{}}",
            f"{ordinal} {{}}",
            f"p{figure} {{}}",
            f"player {figure} {{}}",
            f"player {letter} {{}}",
            *(form for result in results for form in (f"{result} {{}}", f"{{}} {result}")),
            "{}",
        )
        headers = [form.format(word) for form in forms for word in words.split(",")]
        if name == "stake":
            headers += [f"{header} #" for header in headers]
        label = f"{ordinal} {SIDE_LABELS[name]}"
        columns.append(Column(f"{name}_{letter}", ",".join(headers), required, label))
    return columns


COLUMNS = (
    Column(
        "date",
        "played,date played,played on,game date,date of game,datum,fecha,day,when,timestamp",
    ),
    *_side_columns("master", "master,leader,crew,team,side", required=True),
    *_side_columns("player", "player,played by", required=True),
    *_side_columns("stake", "stake,territory,staked,wager"),
    Column("score", "result,ft,final score,full time"),
    *_side_columns("vp", "vp,vps,victory points,score,points"),
    Column("soulstones", "ss,size,game size,stones,soul stones"),
    Column("conceded", "conceded by,concession,concede,forfeit"),
    Column("notes", "note,comment,comments,remarks"),
    Column("rematch"),
    Column("void", "voided"),
    Column("winner", "won by,victor"),
    Column("loser", "lost by,defeated"),
    # The history's download has these rows among its games.
    Column("decree"),
    # A whole report line in each cell, in place of the sides' columns.
    Column("report"),
    # The sheet's own count of its games. It only shows which way the sheet runs.
    Column("number", "#,no,game no"),
)
# The columns that still mean something beside a column of report lines.
BESIDE_REPORTS = {"date", "soulstones", "conceded", "notes", "rematch", "void", "number"}


def has_report_lines(layout: Layout) -> bool:
    found = set(layout.found.values())
    return "report" in found and not {"master_a", "master_b"} <= found


def settle_columns(layout: Layout) -> None:
    """Settles the columns whose meaning depends on the others, and lets go of those that are then of no use."""
    headers = layout.headers
    at = {name: position for position, name in layout.found.items()}
    if len(at) < len(layout.found):
        return  # One name was given to two columns by hand, which `Layout.require` refuses.

    def are_headed_alike(first: str, second: str) -> bool:
        keys = [names.key(headers[at[name]]) for name in (first, second) if name in at]
        return len(keys) == 2 and bool(keys[0]) and keys[0] == keys[1]

    # "Winner" and "Loser" hold the Masters, or else the players if the Masters have columns of their own.
    for kind in ("master", "player"):
        if {"winner", "loser"} <= at.keys() and not {f"{kind}_a", f"{kind}_b"} & at.keys():
            at[f"{kind}_a"], at[f"{kind}_b"] = at.pop("winner"), at.pop("loser")
    if are_headed_alike("score", "vp_a") and "vp_b" not in at:
        at["vp_a"], at["vp_b"] = at.pop("score"), at["vp_a"]
    # Columns that are headed alike follow the order of those that are not, as in "Loser, Stake, Winner, Stake".
    pairs = [(f"{kind}_a", f"{kind}_b") for kind in SIDE_COLUMNS if {f"{kind}_a", f"{kind}_b"} <= at.keys()]
    is_b_first = next((at[b] < at[a] for a, b in pairs if not are_headed_alike(a, b)), False)
    for a, b in pairs:
        if are_headed_alike(a, b):
            at[a], at[b] = sorted((at[a], at[b]), reverse=is_b_first)

    used = {"report", *BESIDE_REPORTS} if has_report_lines(layout) else at.keys() - {"report", "loser"}
    layout.assign({position: name for name, position in at.items() if name in used})


def is_winner_first(layout: Layout) -> bool:
    """Whether the headers say that side a is each game's winner."""
    headers = layout.headers
    return any(
        not set(WINNING).isdisjoint(words := names.words(headers[position])) or words == ["won", "by"]
        for position, name in layout.found.items()
        if name in ("master_a", "player_a")
    )
