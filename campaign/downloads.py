"""Handing a table to the browser as a file."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaign.models import Campaign
from campaign.tabular import write

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def wants_file(request: HttpRequest) -> bool:
    return request.GET.get("export") in ("csv", "xlsx")


def table_file(request: HttpRequest, campaign: Campaign, name: str, rows: write.Rows) -> HttpResponse:
    if request.GET.get("export") == "xlsx":
        ending, response = "xlsx", HttpResponse(write.as_xlsx(rows), XLSX)
    else:
        # With a byte-order mark, or Excel reads it as Windows-1252.
        ending, response = (
            "csv",
            HttpResponse(write.as_csv(rows).encode("utf-8-sig"), "text/csv; charset=utf-8"),
        )
    response["Content-Disposition"] = str(
        content_disposition_header(True, f"{campaign.slug}-{name}.{ending}")
    )
    return response
