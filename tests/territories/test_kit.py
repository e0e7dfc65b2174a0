import pytest
from django.core.exceptions import ValidationError

from campaign.models import Campaign
from territories.kit import stock
from territories.models import KitEntry
from territories.terms import EFFECT_KINDS, EFFECTS, Effect, Ending, Kind


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(slug="war", name="War")


def entry(campaign, kind, effect):
    ending = Ending.ROUND if kind == Kind.STATUS else ""
    return KitEntry(campaign=campaign, name="New", text="It acts.", kind=kind, effect=effect, ending=ending)


@pytest.mark.parametrize("effect", Effect)
def test_an_effect_is_for_one_kind_of_entry(campaign, effect):
    (other_kind,) = set(Kind) - {EFFECT_KINDS[effect]}
    entry(campaign, EFFECT_KINDS[effect], effect).clean()
    with pytest.raises(ValidationError, match=f"Choose one that is for a {other_kind}"):
        entry(campaign, other_kind, effect).clean()


def test_an_effects_label_does_not_decide_its_kind(campaign, monkeypatch):
    monkeypatch.setattr(
        KitEntry._meta.get_field("effect"), "choices", [("poison", "Trait or not, it stings")]
    )
    entry(campaign, Kind.STATUS, Effect.POISON).clean()
    with pytest.raises(ValidationError, match="for a trait"):
        entry(campaign, Kind.TRAIT, Effect.POISON).clean()


def test_each_label_tells_the_organiser_its_effects_kind():
    assert {effect: label.split(":")[0].lower() for effect, label in EFFECTS.items()} == EFFECT_KINDS


def test_the_usual_kit_is_valid(campaign):
    stock(campaign)
    for stocked in campaign.kit_entries.all():
        stocked.full_clean()
