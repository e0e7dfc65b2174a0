"""The API's addresses, who may call them, and how errors are told."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import Header, NinjaAPI, Query
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from campaign.access import Access
from campaign.models import Campaign, Token
from campaign.refusal import Refusal
from encounters.api import schemas
from encounters.api.recording import as_error, record_once
from encounters.api.reference import Reference
from encounters.api.schemas import Error, Page, Paging
from encounters.exports import challenges, listings, notices
from encounters.exports.nights import as_json, nights_up_to
from encounters.ledger.cast import Cast
from encounters.presenters.groupings import asked_grouping
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import all_receipts

ERRORS = dict.fromkeys((401, 403, 404, 422), Error)


class Credentials(NamedTuple):
    """The campaign that a call is about, and the token that it came with."""

    campaign: Campaign
    token: Token | None


class ApiRequest(HttpRequest):
    """For annotations only: no request is an instance of it."""

    auth: Credentials


class Caller(HttpBearer):
    """Refuses a call that its sender may not make. A browser's session only reads."""

    def __call__(self, request: HttpRequest) -> Credentials:
        sent = request.headers.get("Authorization", "")
        scheme, _, secret = sent.partition(" ")
        token = self.authenticate(request, secret.strip()) if scheme.lower() == "bearer" else None
        slug = request.resolver_match.kwargs["slug"] if request.resolver_match else ""
        campaign = (
            Campaign.objects.filter(slug=slug).first() if re.fullmatch(r"[-\w]+", slug, re.ASCII) else None
        )
        own = token is not None and token.campaign == campaign
        if not campaign or not (own or Access.of(request.user, campaign).may_see(campaign)):
            raise Refusal("not-found", "There is no such campaign.")
        writing = request.method == "POST"
        if not token and (writing or scheme.lower() == "bearer"):
            raise Refusal("unauthorised", "Send a valid token, as the header Authorization: Bearer TOKEN.")
        if token and writing and not (own and token.may_record):
            raise Refusal("forbidden", "This token may not record games in this campaign.")
        return Credentials(campaign, token)

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return Token.find(token)


api = NinjaAPI(
    title="Salted Earth API",
    version="1",
    description="Reading needs no token, unless the campaign is for members only. Recording needs one.",
    docs=Reference(),
    auth=Caller(),
    urls_namespace="api",
)
OPTIONAL_TOKEN: dict[str, object] = {"security": [{}]}


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status, body = as_error(refusal)
    response = api.create_response(request, body, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = ".".join(str(part) for part in first["loc"][1:] if part not in ("sent", "paging"))
    return refused(request, Refusal("unreadable", f"{field or 'The body'}: {first['msg']}.", field))


@api.exception_handler(HttpError)
@api.exception_handler(RequestDataTooBig)
def unparsed(request: HttpRequest, error: Exception) -> HttpResponse:
    return refused(request, Refusal("unreadable", "The body cannot be read as JSON."))


@csrf_exempt
def nowhere(request: HttpRequest, rest: str) -> HttpResponse:
    return refused(request, Refusal("not-found", "There is nothing at this address. See /api/v1/docs."))


def _moment(request: ApiRequest, paging: Paging) -> Moment:
    cast = Cast(request.auth.campaign)
    return Moment.as_of(cast, paging.as_of) if paging.as_of else Moment(cast)


def _page(items: Sequence[object], paging: Paging) -> dict[str, object]:
    return {"items": items[paging.offset : paging.offset + paging.limit], "count": len(items)}


@api.get(
    "/campaigns/{slug}/standings",
    response={200: Page[schemas.Standing | schemas.PlayerStanding | schemas.FactionStanding], **ERRORS},
    openapi_extra=OPTIONAL_TOKEN,
)
def standings(request: ApiRequest, slug: str, paging: Query[schemas.PagingOfStandings]) -> dict[str, object]:
    """By rank, then name. Each item is a Standing or, with by, a PlayerStanding or a FactionStanding."""
    listing = listings.STANDINGS_BY[asked_grouping(paging.by)]
    return _page(listing.items(_moment(request, paging)), paging)


@api.get(
    "/campaigns/{slug}/territories",
    response={200: Page[schemas.Territory], **ERRORS},
    openapi_extra=OPTIONAL_TOKEN,
)
def territories(request: ApiRequest, slug: str, paging: Query[Paging]) -> dict[str, object]:
    """By number. The holder is null for unclaimed land."""
    return _page(listings.LISTINGS["territories"].items(_moment(request, paging)), paging)


@api.get(
    "/campaigns/{slug}/encounters",
    response={200: Page[schemas.Encounter], **ERRORS},
    openapi_extra=OPTIONAL_TOKEN,
)
def encounters(request: ApiRequest, slug: str, paging: Query[Paging]) -> dict[str, object]:
    """In ledger order, voided ones included. A game that is waiting or unconfirmed is not listed."""
    moment = _moment(request, paging)
    games = listings.encounters(moment)
    shown = all_receipts(moment.cast, games[paging.offset : paging.offset + paging.limit])
    return {"items": [each.json() for each in shown], "count": games.count()}


@api.get(
    "/campaigns/{slug}/nights",
    response={200: Page[schemas.Night], **ERRORS},
    openapi_extra=OPTIONAL_TOKEN,
)
def nights(request: ApiRequest, slug: str, paging: Query[Paging]) -> dict[str, object]:
    """By date, those to come included. With as_of, only those up to that day."""
    moment = _moment(request, paging)
    found = nights_up_to(moment)
    shown = as_json(moment.cast, found[paging.offset : paging.offset + paging.limit])
    return {"items": shown, "count": found.count()}


@api.get(
    "/campaigns/{slug}/challenges",
    response={200: Page[schemas.Challenge], **ERRORS},
    openapi_extra=OPTIONAL_TOKEN,
    url_name="challenges",
)
def list_challenges(request: ApiRequest, slug: str, paging: Query[Paging]) -> dict[str, object]:
    """By number, each as it stands today. Side a sent it. With as_of, only those that were sent by that day."""
    moment = _moment(request, paging)
    found = challenges.sent_up_to(moment)
    shown = challenges.as_json(moment.cast, found[paging.offset : paging.offset + paging.limit])
    return {"items": shown, "count": found.count()}


@api.get(
    "/campaigns/{slug}/notices",
    response={200: Page[schemas.Notice], **ERRORS},
    openapi_extra=OPTIONAL_TOKEN,
    url_name="notices",
)
def list_notices(request: ApiRequest, slug: str, paging: Query[Paging]) -> dict[str, object]:
    """By date, then id. The text is Markdown, as it was typed. With as_of, only those dated up to that day."""
    found = notices.notices_up_to(_moment(request, paging))
    shown = notices.as_json(found[paging.offset : paging.offset + paging.limit])
    return {"items": shown, "count": found.count()}


@api.post("/campaigns/{slug}/encounters", response={201: schemas.Recorded, 409: Error, **ERRORS})
def record(
    request: ApiRequest,
    slug: str,
    sent: schemas.NewEncounter,
    key: str | None = Header(None, alias="Idempotency-Key"),
) -> HttpResponse:
    """Takes a NewEncounter, and answers with it as Recorded.

    With an Idempotency-Key, a retry gets the first answer again and records nothing.
    """
    campaign, token = request.auth
    status, body = record_once(campaign, f"{token} (token)", sent, key)
    return api.create_response(request, body, status=status)
