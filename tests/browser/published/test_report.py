"""Making a report's line on the published site."""

from encounters.ledger.cast import Cast
from encounters.presenters.receipts import receipt
from tests.browser.published.campaign import AWKWARD
from tests.support.browser import fill_side, follow, press, sees, tap_score
from tests.support.club import command


def side(page, which):
    return page.get_by_role("group", name=f"{which} side")


def choose(page, which, master):
    side(page, which).get_by_label("Master", exact=True).select_option(label=master)


def shown(page):
    page.locator("#preview .receipt").wait_for()
    return sorted(page.locator("#preview .receipt p").all_text_contents())


def imported(club, file, line):
    """Pastes the line as part of a chat. Returns the new game, and the sentences of its receipt."""
    chat = f"20/03/2021, 21:10 - Sam: good game!\n20/03/2021, 21:14 - Sam: {line}\n"
    command("import_results", club.campaign.slug, file(chat, "chat.txt"))
    told = receipt(Cast(club.campaign), club.campaign.entries.games().latest("number"))
    return told.entry, sorted(map(str, [told.headline, *told.outcomes]))


def test_the_copied_line_imports_as_the_page_showed(from_either, club, file):
    page = from_either("index.html", 390)
    follow(page, "Report")
    choose(page, "First", "Ramos")
    assert side(page, "First").get_by_label("Player").input_value() == "Jon M"
    side(page, "First").get_by_role("radio", name="#1 Place 1").check()
    tap_score(page, "First", 6)
    fill_side(page, "Second", "Lilith", "sam", 12, 2)
    sentences = shown(page)
    assert "Ramos takes #12 Hollow Marsh from Lilith." in sentences

    press(page, "Copy the line")
    sees(page, "Copied.")
    box = side(page, "First").get_by_label("Player")
    box.fill("")
    box.press("ControlOrMeta+V")
    line = box.input_value()
    assert line == "Ramos (Jon M, #1) 6-2 Lilith (Sam, #12), 35ss"
    assert imported(club, file, line)[1] == sentences


def test_awkward_names_a_landless_master_a_concession_and_a_date(from_disk, club, file):
    page = from_disk("report/index.html")
    fill_side(page, "First", AWKWARD, 'Jo "Ace" (new), #2', 3, 9)
    choose(page, "Second", "Pandora")
    tap_score(page, "Second", "More")
    side(page, "Second").get_by_label("A higher score").fill("11")
    page.get_by_text("Date, size, concession").click()
    page.get_by_label("Conceded by").select_option("a")
    page.get_by_label("Size in soulstones").fill("50")
    page.get_by_label("Date played").fill("2021-03-18")
    sentences = shown(page)
    sees(page, "is not one of the campaign's players yet")
    assert any(f"from {AWKWARD}, still salted" in sentence for sentence in sentences)
    entry, told = imported(club, file, page.locator("#line").text_content())
    assert (told, str(entry.date)) == (sentences, "2021-03-18")


def test_a_game_that_cannot_be_played_gives_the_reason_and_no_line(from_disk):
    page = from_disk("report/index.html")
    sees(page, "Choose both Masters.")
    choose(page, "First", "Pandora")
    choose(page, "Second", "Seamus")
    sees(page, "Two landless Masters cannot meet.")
    choose(page, "Second", "Pandora")
    sees(page, "Pandora cannot be on both sides.")
    assert page.locator("#sending").is_hidden()


def test_land_won_since_the_site_was_published_can_be_staked(from_disk):
    page = from_disk("report/index.html")
    fill_side(page, "First", "Pandora", "Alex", "other", 3)
    side(page, "First").get_by_label("Its number").fill("12")
    fill_side(page, "Second", "Ramos", "Jon M", 35, 3)
    sees(page, "Pandora did not hold #12 when this site was published")
    assert page.locator("#line").text_content() == "Pandora (Alex, #12) 3-3 Ramos (Jon M, #35), 35ss"


def test_sharing_and_copying_without_a_clipboard(from_disk):
    page = from_disk("report/index.html")
    page.add_init_script(
        "navigator.share = async shared => { window.shared = shared }; delete Navigator.prototype.clipboard"
    )
    page.reload()
    fill_side(page, "First", "Ramos", "Jon M", 35, 1)
    fill_side(page, "Second", "Lilith", "Sam", 12, 1)
    line = page.locator("#line").text_content()
    press(page, "Share")
    assert page.evaluate("window.shared") == {"text": line}
    press(page, "Copy the line")
    sees(page, "Copied.")
    assert page.evaluate("String(getSelection())") == line


def test_a_report_outlasts_a_look_at_another_page_and_a_reload(from_either):
    page = from_either("report/index.html", 390)
    choose(page, "First", "Ramos")
    side(page, "First").get_by_role("radio", name="#1 Place 1").check()
    tap_score(page, "First", 6)
    fill_side(page, "Second", "Lilith", "Sam", 12, 2)
    page.get_by_text("Date, size, concession").click()
    page.get_by_label("Size in soulstones").fill("50")
    follow(page, "Territories")
    for come_back in (page.go_back, page.reload):
        come_back()
        sees(page, "Ramos (Jon M, #1) 6-2 Lilith (Sam, #12), 50ss")
        assert "35ss" not in page.locator("#report summary").inner_text()
    choose(page, "First", "Pandora")
    assert side(page, "First").get_by_label("Player").input_value() != "Jon M"


def test_the_first_side_starts_as_the_reader(from_disk):
    page = from_disk("standings/index.html", 390)
    page.get_by_role("link", name="Jon M").click()
    press(page, "This is me")
    follow(page, "Report")
    side(page, "First").get_by_role("radio", name="#1 Place 1").wait_for()
    assert side(page, "First").get_by_label("Player").input_value() == "Jon M"
