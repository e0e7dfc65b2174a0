"""Handing a table to the browser as a file."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaign.models import Campaign
from campaign.tabular import write

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def wants_file(request: HttpRequest) -> bool:
    return request.GET.get("export") in ("csv", "xlsx")


def table_file(request: HttpRequest, campaign: Campaign, name: str, rows: write.Rows) -> HttpResponse:
    """The rows as a download, in the format that the request's `export` asks for."""
    if request.GET.get("export") == "xlsx":
        extension = "xlsx"
        response = HttpResponse(write.as_xlsx(rows), XLSX)
    else:
        extension = "csv"
        # Without a byte-order mark, Excel would read it as Windows-1252.
        response = HttpResponse(write.as_csv(rows).encode("utf-8-sig"), "text/csv; charset=utf-8")
    filename = f"{campaign.slug}-{name}.{extension}"
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=filename))
    return response
