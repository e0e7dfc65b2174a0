"""What sheets and lists of Masters and territories mean."""

import pytest
from django.core.management import CommandError

from campaign.models import Campaign
from encounters.ledger import correct
from tests.support.club import GAME_1, OPENING, command, text
from tests.support.pressing import press
from tests.support.samples import shown
from tests.support.spreadsheets import Tab, xlsx_of


@pytest.fixture
def new(db, file):
    command("create_campaign", "war")
    command("import_masters", "war", file("name\nRamos\nSeamus"))
    return Campaign.objects.get()


def land(*fields):
    return [tuple(row[field] for field in fields) for row in shown("territories")]


def pasted(client, campaign, kind, lines):
    """Previews and imports a paste. Returns the preview's words."""
    review = client.post(campaign.url(f"import-{kind}"), {"pasted": lines})
    assert press(review, "Import").send(client).status_code == 302, text(review)
    return text(review)


@pytest.mark.parametrize(
    "sheet",
    [
        "No.,Name,Holder\nFenside,,\n1,Mill,Ramos\nDistrict 9,,\n2,Row,Seamus",
        "No.,Name,Holder\nFenside,Fenside,Fenside\n1,Mill,Ramos\n**District 9**\n2,Row,Seamus",
        "No.,Name,Salted\n,Fenside,FALSE\n1,Mill,FALSE\n,District 9,FALSE\n2,Row,FALSE",
        "District,No.,Name\nFenside,,\n,1,Mill\nDistrict 9,2,Row",
        ",No.,Name\nFenside,,\n,1,Mill\nDistrict 9,,\n,2,Row",
        "Our map\nFenside\nNo.,Name\n1,Mill\n\nDistrict 9\nNo.,Name\n2,Row",
    ],
)
def test_a_heading_names_a_district(new, file, sheet):
    assert '"Fenside" is a heading, and gives the district' in command(
        "import_territories", "war", file(sheet)
    )
    assert land("number", "name", "district") == [(1, "Mill", "Fenside"), (2, "Row", "District 9")]


def test_a_title_and_a_footnote_are_no_districts(new, file):
    said = command("import_territories", "war", file("Our map\nNo.,Name\n1,Mill\nAsk Jon about the rest,"))
    assert ('"Our map", above the header' in said, "Passed over row 4" in said) == (True, True)
    assert land("name", "district") == [("Mill", "")]


def test_a_name_without_its_number_is_no_heading(new, file):
    with pytest.raises(CommandError, match=r'row 3, column "No\.": It is empty'):
        command("import_territories", "war", file("No.,Name\n1,Mill\n,Gate\n3,Row"))


@pytest.mark.parametrize(
    ("holder", "read"),
    [
        ("Vacant", (None, False)),
        ("(unowned)", (None, False)),
        ("n/a", (None, False)),
        ("Salted", (None, True)),
        ("Ramos (salted)", ("Ramos", True)),
        ("ramos - SALTED", ("Ramos", True)),
        ("Salted: Ramos", ("Ramos", True)),
        ("Ramos 🧂", ("Ramos", True)),
        ("Ramos [not salted]", ("Ramos", False)),
        ("Ramos (Jon)", ("Ramos", False)),
        ('"Ramos (Jon, salted)"', ("Ramos", True)),
        ("Ramos*", ("Ramos", False)),
    ],
)
def test_an_untidy_holder_is_read_aloud(new, file, holder, read):
    said = command("import_territories", "war", file(f"number,name,holder,salted\n1,Mill,{holder},"))
    assert land("holder", "salted") == [read]
    assert f" as {read[0] or 'unclaimed'}" in said


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("Ramos?,", "is in doubt"),
        ("Ramos (Seamus),", "names two holders"),
        ("Ramos / Seamus,", "No Master is called"),
        ("Ramos (salted),no", "the salted column disagree"),
        ("#N/A,", "#N/A"),
    ],
)
def test_a_doubtful_holder_is_refused(new, file, cells, cause):
    with pytest.raises(CommandError, match=f'row 2, column "holder": .*{cause}'):
        command("import_territories", "war", file(f"number,name,holder,salted\n1,Mill,{cells}"))
    assert land("name") == []


def test_a_blank_keeps_a_masters_fields_and_a_dash_erases_them(new, file):
    def after(cells):
        said = command("import_masters", "war", file(f"name,faction,aliases,titles,colour\nRamos,{cells}"))
        ramos = new.masters.get(name="Ramos")
        return said, (ramos.faction and ramos.faction.name, ramos.aliases, ramos.titles, ramos.colour)

    first_colour = new.masters.get(name="Ramos").colour
    _, filled = after('Arcanists,"Vic\nDoc",Inventor,#123456')
    assert filled == ("Arcanists", "Vic; Doc", "Inventor", "#123456")
    said, kept = after(",,,")
    assert (kept, "A blank cell keeps what is stored" in said) == (filled, True)
    assert after("-,-,–,-")[1] == (None, "", "", first_colour)


def test_a_blank_keeps_a_territorys_fields_and_a_dash_erases_them(new, file):
    def after(cells):
        command("import_territories", "war", file(f"number,name,district,buff,duration\n1,Mill,{cells}"))
        return new.territories.values_list("district__name", "buff", "duration").get()

    assert after("Fenside,+1 card,One turn") == after(",,") == ("Fenside", "+1 card", "turn")
    assert after("-,-,-") == (None, "", "")


def test_once_no_game_stands_a_sheet_sets_the_opening_again(club, file):
    corrected = "number,name,holder\n9,Office,Lilith\n"
    game = club.play(GAME_1)
    assert "the holders given for #9 were not used" in command("import_territories", "war", file(corrected))
    command("import_territories", "war", file("number,name,holder\n40,Later,Pandora"))
    with club.writing() as book:
        correct.void(book, game, "A slip")
    club.holds(f"{OPENING}; Pandora 40")
    said = command("import_territories", "war", file(f"{corrected}40,Later,Ramos\n41,New,Ramos"))
    assert "#40 were not used: that land opened by decree" in said
    club.holds("Ramos 35 41; Lilith 9 12; Pandora 40")
    assert club.campaign.entries.filter(kind="decree").count() == 1


@pytest.mark.parametrize(
    ("lines", "expected", "said"),
    [
        ("Old Mill\n13 Steps", [(1, "Old Mill"), (2, "13 Steps")], "numbered in order: #1 to #2"),
        ("13 Steps", [(1, "13 Steps")], "numbered in order: #1."),
        ("10 Candle Street\n13 Steps", [(1, "10 Candle Street"), (2, "13 Steps")], "has no numbers"),
        ("- Mill\n- The Quarter\n1.5 Mile", [(1, "Mill"), (2, "The Quarter"), (3, "1.5 Mile")], "no header"),
        ("4. 13 Steps\n#7 Gaol\n9 - Crypt", [(4, "13 Steps"), (7, "Gaol"), (9, "Crypt")], "no header"),
        ("3 Gaol\n9 Mill\n35 Crypt", [(3, "Gaol"), (9, "Mill"), (35, "Crypt")], "Every line starts with a"),
        ("3.\tGaol\n9.\tMill", [(3, "Gaol"), (9, "Mill")], "column 1 as number and column 2 as name"),
        ("Plot,Name\n3,Gaol\n9,Mill", [(3, "Gaol"), (9, "Mill")], 'Read column "Plot" as number'),
        ("Fenside:\nMill\n## Slums\nRow", [(1, "Mill"), (2, "Row")], "New districts: Fenside and Slums"),
        ("Fenside\n3. Mill\nSlums\n4. Row", [(3, "Mill"), (4, "Row")], "New districts: Fenside and Slums"),
        ("Mill\tRamos\nRow\tSeamus", [(1, "Mill"), (2, "Row")], "column 2 as holder"),
        ("Ramos:\nMill", [(1, "Mill")], "gives the holder"),
        ("1\tMill\tFen\t+1\tOdd", [(1, "Mill")], "Ignored column 5"),
    ],
)
def test_a_list_of_territories(new, admin_client, lines, expected, said):
    assert said in pasted(admin_client, new, "territories", lines)
    assert land("number", "name") == expected


def test_a_list_without_numbers_is_matched_by_name_the_second_time(new, admin_client):
    pasted(admin_client, new, "territories", "Mill\nRow")
    assert "matched by name: #2" in pasted(admin_client, new, "territories", "Gate\nRow")
    assert land("number", "name") == [(1, "Mill"), (2, "Row"), (3, "Gate")]


@pytest.mark.parametrize("lines", ["9. Crypt\nOld Mill", "No,Name\n9,Crypt\n,Old Mill"])
def test_a_list_with_some_numbers_is_asked_for_the_rest(new, admin_client, lines):
    review = admin_client.post(new.url("import-territories"), {"pasted": lines, "save": ""})
    assert ("It has no number, though other rows do. Take #10" in text(review), land("name")) == (True, [])
    press(press(review, "Preview again").send(admin_client), "Import").send(admin_client)
    assert land("number", "name") == [(9, "Crypt"), (10, "Old Mill")]


@pytest.mark.parametrize(
    "lines",
    [
        "Perdita Ortega, Guild, 13 Steps",
        "Perdita Ortega, Guild\n13 Steps",
        "1. Perdita Ortega, Guild\n2. 13 Steps,",
        "1\tPerdita Ortega\tGuild\n2\t13 Steps",
        "13 Steps\nGuild\n- Perdita Ortega",
        "13 Steps\n\nFaction: Guild\nPerdita Ortega",
    ],
)
def test_a_list_of_masters(new, admin_client, lines):
    pasted(admin_client, new, "masters", lines)
    added = new.masters.exclude(name__in=["Ramos", "Seamus"]).values_list("name", "faction__name")
    assert list(added) == [("13 Steps", None), ("Perdita Ortega", "Guild")]


def test_one_master_and_her_faction(new, admin_client):
    pasted(admin_client, new, "masters", "Perdita Ortega, Guild")
    assert (new.masters.count(), new.masters.get(name="Perdita Ortega").faction.name) == (3, "Guild")


def test_a_masters_column_wins_over_a_bare_name(new, file):
    said = command("import_masters", "war", file("Name\tMaster\tFaction\nJon\tKaeris\tArcanists"))
    assert 'Took each name from the column "Master", not from "Name"' in said
    assert set(new.masters.values_list("name", flat=True)) == {"Ramos", "Seamus", "Kaeris"}


@pytest.mark.parametrize("sheet", ["No.,Name,Territory\n4,Jon,Mill", "Territory,Name\n4,Mill"])
def test_a_territory_column_gives_the_names_unless_it_holds_numbers(new, admin_client, sheet):
    pasted(admin_client, new, "territories", sheet)
    assert land("number", "name") == [(4, "Mill")]


def test_a_known_master_after_a_name_is_its_holder(new, admin_client):
    said = pasted(
        admin_client, new, "territories", "21. Old Mill - Ramos\n22. Docks (Seamus)\n23. Gate (North)"
    )
    assert 'Read "Old Mill - Ramos" as Old Mill, held by Ramos.' in said
    assert land("name", "holder") == [("Old Mill", "Ramos"), ("Docks", "Seamus"), ("Gate (North)", None)]


def test_the_preview_tells_of_a_new_name_as_still_to_come(new, admin_client):
    pasted(admin_client, new, "territories", "2. Place B")
    assert "This will rename #2 Place B to Fen." in pasted(admin_client, new, "territories", "2. Fen")


def test_the_organiser_picks_between_sheets_that_both_fit(new, admin_client):
    book = xlsx_of(
        Tab("Spring", [["No.", "Name"], [1, "Mill"]]), Tab("Autumn", [["No.", "Name"], [2, "Row"]])
    )
    page = press(admin_client.get(new.url("import-territories")), "Preview", {"file": book}).send(
        admin_client
    )
    review = press(page, "Preview", {"sheet": "Autumn"}).send(admin_client)
    press(review, "Import").send(admin_client)
    assert land("number", "name") == [(2, "Row")]
