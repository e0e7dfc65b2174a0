"""How the land is to be dealt."""

from django import forms
from django.http import QueryDict

from encounters.rules.deal import Manner, Shares

CONNECTED, SCATTERED = "connected", "scattered"


class DealForm(forms.Form):
    """It is read from the address. Whatever that leaves out, or gets wrong, is as the house rules would deal."""

    shares = forms.ChoiceField(
        label="How much",
        widget=forms.RadioSelect,
        choices=[
            (Shares.ALL.value, "All the land, even if some Masters get one more"),
            (Shares.EQUAL.value, "Equal shares, leaving the rest unclaimed"),
            (Shares.ONE.value, "One territory each, leaving the rest unclaimed"),
        ],
    )
    realms = forms.ChoiceField(
        label="Where",
        widget=forms.RadioSelect,
        choices=[(SCATTERED, "Anywhere on the map"), (CONNECTED, "In connected realms, like countries")],
    )

    def __init__(self, query: QueryDict, usual: Manner) -> None:
        shares = Shares(str(query["shares"])) if query.get("shares") in list(Shares) else usual.shares
        connected = {CONNECTED: True, SCATTERED: False}.get(query.get("realms", ""), usual.connected)
        self.manner = Manner(shares, connected)
        super().__init__(initial={"shares": shares.value, "realms": CONNECTED if connected else SCATTERED})

    @property
    def button(self) -> str:
        if self.manner.shares == Shares.ONE:
            return "Deal one territory each"
        return "Deal connected realms" if self.manner.connected else "Deal at random"
