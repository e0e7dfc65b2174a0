"""What a person does on a page."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def sees(page, words):
    page.get_by_text(words).first.wait_for()


def failures(page):
    """What the page says of requests that failed."""
    return "".join(page.locator(".failures").all_inner_texts())


def hold(page, pattern):
    """Keeps matching requests from the server. Returns the list in which they collect."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def lose_answer(route):
    """The site gets the request, and the browser never gets its answer."""
    route.fetch()
    route.abort()


def map_of(page):
    page.locator("[data-territory]").first.wait_for()
    rows = page.locator("[data-territory]").evaluate_all("all => all.map(land => ({...land.dataset}))")
    return {int(row["territory"]): (row["holder"] or None, row["salted"] == "true") for row in rows}


PASSWORD = "a long phrase"


def fill_side(page, which, master, player, stake, vp):
    side = page.get_by_role("group", name=f"{which} side")
    side.get_by_label("Master", exact=True).select_option(label=master)
    side.get_by_label("Player").fill(player)
    side.locator(f"input[name$=stake][value='{stake}']").check()
    tap_score(page, which, vp)


def tap_score(page, which, vp):
    page.get_by_role("group", name=f"{which} side").get_by_role("radio", name=str(vp), exact=True).check()
