import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date, get_relative_name

from campaign import dates
from campaign.date_words import LANGUAGES
from campaign.refusal import Refusal

MARCH_17 = dt.date(2026, 3, 17)


@pytest.mark.parametrize(
    "text",
    [
        "17. März 2026",
        "Di., 17. Mrz 26",
        "mardi 17 mars 2026 à 21 h 14",
        "mar, 17 de marzo de 2026, 9:14 p. m.",
        "17 марта 2026 г., 21:14",
        "2026年3月17日 下午9:14",
        "2026. 3. 17. 오후 9:14",
        "17.3.2026 klo 21.14",
        "21.14, 17.3.2026",
        "١٧/٣/٢٠٢٦",
        "Tues 17th of March, 2026 at 9.14pm",
        "17-Mar-26",
        "2026-03-17T21:14:02.123Z",
        "Tue Mar 17 2026 21:14:02 GMT+0100 (Central European Standard Time)",
    ],
)
def test_a_date_is_read_in_any_language(text):
    assert dates.read(text, dt.UTC).settle(None) == MARCH_17


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_every_month_and_yesterday_of_each_language(language):
    for month in range(1, 13):
        date = dt.date(2026, month, 17)
        for style in ("long", "full"):
            assert dates.read(format_date(date, style, language)).settle(None) == date
    yesterday = get_relative_name("day", -1, locale=language)
    assert dates.read(f"{yesterday} 21:14", today=MARCH_17).settle(None) == dt.date(2026, 3, 16)


@pytest.mark.parametrize(
    ("text", "zone", "day"),
    [
        ("2026/03/17 12:30:00 AM GMT+1", "UTC", 16),
        ("2026/03/17 12:30:00 PM GMT+1", "UTC", 17),
        ("2026/03/17 11:30:00 PM GMT+1", "UTC", 17),
        ("2026/03/17 9:14:02 PM GMT-5", "Europe/London", 18),
        ("2026/03/17 5:15:00 AM GMT+5:30", "UTC", 16),
        ("2026/03/17 9:14:02 p. m. EST", "UTC", 18),
        ("2026/03/17 11:14:02 PM CST", "Asia/Shanghai", 17),
        ("2026-03-17T23:30:00-01:00", "UTC", 18),
        ("Tue, 17 Mar 2026 23:30:00 +0000", "Europe/Berlin", 18),
    ],
)
def test_a_stamp_is_moved_into_the_campaigns_zone(text, zone, day):
    written = dates.read(text, ZoneInfo(zone))
    assert written.settle(None) == dt.date(2026, 3, day)
    assert bool(written.assumed) == (day != 17)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03.04.2026 um 21:14", "could be 4 March 2026 or 3 April 2026"),
        ("17. März", "Add the year"),
        ("gestern", "Write it like"),
        ("Tuesday 21:14", "Write it like"),
        ("17 zzz 2026", "Write it like"),
        ("17. lis 2026", "Write it like"),
        ("31. Februar 2026", "not a day in the calendar"),
        ("2026/03/17 9:14 PM XYT", "time zone XYT is not known"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(Refusal, match=cause):
        dates.read(text, dt.UTC).settle(None)


@pytest.mark.parametrize(
    ("text", "date"), [("17/03", "2026-03-17"), ("18.03., 21:14", "2025-03-18"), ("29 Feb", "2024-02-29")]
)
def test_a_missing_year_is_the_latest_that_is_not_in_the_future(text, date):
    written = dates.read(text, today=MARCH_17)
    assert (str(written.settle(None)), "no year" in written.assumed) == (date, True)
