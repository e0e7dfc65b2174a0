"""Each invented file gives its result when it is uploaded, previewed and confirmed."""

import re

from tests.support.browser import press
from tests.support.import_cases import CASES, EXPECTED, campaign_for, check_result


def send_through_its_page(page, campaign, name, case):
    is_map, options = case["command"] == "import_map", case.get("options", [])
    address = campaign.url(case["command"].replace("_", "-"))
    page.goto(address)
    page.set_input_files("[type=file]", CASES / name)
    with page.expect_navigation():
        press(page, "Read it" if is_map else "Preview")
    if "--date" in options:
        page.locator("details:has([name=date])").evaluate("details => { details.open = true; }")
        page.fill("[name=date]", options[options.index("--date") + 1])
        with page.expect_navigation():
            page.locator("[name=date]").press("Enter")
    if "refused" in case:
        assert re.search(re.escape(case["refused"]), page.inner_text("main"), re.IGNORECASE)
    confirm = page.get_by_role("button", name="Use this map" if is_map else "Import", exact=True)
    if "refused" not in case or confirm.count():
        with page.expect_navigation():
            confirm.first.click()


def test_every_file(signed_in):
    page = signed_in()
    for name, case in EXPECTED.items():
        campaign = campaign_for(case)
        send_through_its_page(page, campaign, name, case)
        try:
            check_result(case, campaign)
        except AssertionError as error:
            raise AssertionError(f"{name}: {page.inner_text('main')}") from error
        campaign.delete()
