"""The last step of setting up: passing the campaign's link to the club."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.access import organiser_required
from campaign.models import Campaign, KeptFolder, Website
from campaign.qr import campaign_qr_context, qr_context
from encounters.presenters.moment import Moment
from encounters.publishing.republish import cause_without_paths
from encounters.publishing.services import may_set_address
from encounters.views.common.map_context import map_context


# Republishing changes this page, and does not move the campaign's version on.
@never_cache
@organiser_required
def share(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    kept, is_site_admin = KeptFolder.objects.filter(campaign=campaign).first(), request.user.is_superuser
    context = {
        **campaign_qr_context(request, campaign),
        "unclaimed": 0 if moment.rules.allows_prizes else moment.board.held[None],
        "members_only": campaign.visibility == Campaign.Visibility.MEMBERS,
        "on_this_server": qr_context(request, campaign.get_absolute_url()),
        "is_hosted": bool(settings.PUBLIC_URL),
        "published_address": Website.address_of(campaign),
        "may_set_address": may_set_address(campaign, is_site_admin),
        "kept": kept,
        "failure": kept and (kept.failure if is_site_admin else cause_without_paths(kept)),
    }
    return render(request, "encounters/setup/share.html", map_context(moment) | context)
