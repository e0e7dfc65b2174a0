"""Forms about a campaign's published website."""

from django import forms

from campaign.forms.base import basis_field
from campaign.models.websites import LONGEST_PATH

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


def _address_field(help_text: str) -> forms.CharField:
    """Not a URL field, which a browser would refuse for want of https://."""
    return forms.CharField(
        label="Published address",
        required=False,
        widget=forms.TextInput({**AS_TYPED, "inputmode": "url"}),
        help_text=help_text,
    )


class AddressForm(forms.Form):
    address = _address_field(
        "Like https://ourclub.github.io/war/. Leave it empty to use the server's link again."
    )
    basis = basis_field()


class FolderForm(forms.Form):
    path = forms.CharField(
        label="Folder",
        max_length=LONGEST_PATH,
        widget=forms.TextInput(AS_TYPED),
        help_text="Its whole path, on the computer that runs Salted Earth. It is made if it is missing.",
    )
    address = _address_field(
        "Where readers will find it, like https://ourclub.github.io/war/. You can add it later."
    )
    push = forms.BooleanField(
        label="Commit and push it with git",
        required=False,
        help_text="The folder must be the root of a checkout in which git push asks for nothing. No password is stored.",
    )
    basis = basis_field()

    def clean_path(self) -> str:
        """Windows' "Copy as path" puts quotes around it."""
        path: str = self.cleaned_data["path"]
        return path[1:-1] if path[0] == path[-1] == '"' else path
