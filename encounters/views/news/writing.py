"""Writing, pinning and deleting a notice, and writing the club's own rules."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import organiser_required
from campaign.digests import digest
from campaign.models import Campaign
from campaign.refusal import quoted
from campaign.requests import CampaignRequest, only_previews, posted
from campaign.services.rows import basis_of
from campaign.submitting import go_on, own_address, submit_button, submit_form
from encounters.forms.notices import DeleteNoticeForm, NoticeForm, OwnRulesForm
from encounters.models import Notice
from encounters.services import notices
from encounters.services.own_rules import set_own_rules
from encounters.views.common.confirmation import confirm

DELETED_MEANWHILE = (
    "This notice was deleted while you were editing it. You can post these words as a new one."
)


@organiser_required
def new_notice(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = _notice_form(request, Notice(campaign=campaign, date=campaign.today()))
    return _save(request, form) or _form_page(request, form)


@organiser_required
def edit_notice(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    if notice := campaign.notices.filter(number=number).first():
        form = _notice_form(request, notice)
        return _save(request, form) or _form_page(request, form)
    if request.method != "POST":
        raise Http404
    form = _notice_form(request, Notice(campaign=campaign))
    form.add_error(None, DELETED_MEANWHILE)
    return _form_page(request, form)


def _notice_form(request: CampaignRequest, notice: Notice) -> NoticeForm:
    return NoticeForm(posted(request), request.FILES or None, instance=notice, account_id=request.user.pk)


def _save(request: CampaignRequest, form: NoticeForm) -> HttpResponse | None:
    if not form.is_valid() or only_previews(request):
        return None
    service = partial(notices.save_notice, edit=form.edit(), photos=form.cleaned_data["photos"])
    outcome = submit_form(request, request.campaign, form, service, own_address)
    return go_on(request, outcome) if outcome else None


def _form_page(request: CampaignRequest, form: NoticeForm) -> HttpResponse:
    """The form's instance has taken on whatever was valid of what was typed, so it is also the preview."""
    return render(request, "encounters/news/write.html", {"form": form, "notice": form.instance})


@require_POST
@organiser_required
def pin_notice(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    if not (notice := campaign.notices.filter(number=number).first()):
        messages.error(request, "That notice has been deleted.")
        return redirect(campaign.url("news"))
    service = partial(notices.set_pinned, notice_id=notice.pk, pinned="unpin" not in request.POST)
    return submit_button(request, campaign, service, notice.get_absolute_url())


@organiser_required
def delete_notice(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    notice = get_object_or_404(campaign.notices, number=number)
    return confirm(
        request,
        partial(notices.delete_notice, notice_id=notice.pk, basis=request.POST.get("basis", "")),
        title=f"Delete the notice {quoted(notice.title)}",
        intro="It leaves the news and the feed, but not Discord if it was posted there. Any pictures go too. "
        "This cannot be undone.",
        button="Delete",
        then=campaign.url("news"),
        form=DeleteNoticeForm(posted(request), initial={"basis": basis_of(notice)}),
    )


@organiser_required
def own_rules(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    text = campaign.own_rules
    form = OwnRulesForm(posted(request), initial={"text": text, "basis": digest(text)})
    if form.is_valid() and not only_previews(request):
        service = partial(set_own_rules, text=form.cleaned_data["text"], basis=form.cleaned_data["basis"])
        if outcome := submit_form(request, campaign, form, service, campaign.url("rules")):
            return go_on(request, outcome)
    context = {"form": form, "text": form.cleaned_data.get("text", "") if form.is_bound else text}
    return render(request, "encounters/news/write_own_rules.html", context)
