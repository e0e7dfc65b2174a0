"""Pressing a button on a page, so that its form is sent just as a browser would send it."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.core.files.uploadedfile import SimpleUploadedFile


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)
    # Each button's attributes, by its words.
    buttons: dict = field(default_factory=dict)


class Forms(HTMLParser):
    """Every form on a page that is posted, with the values that it would send untouched."""

    def __init__(self, page):
        super().__init__()
        self.found, self.form, self.open, self.words = [], None, {}, ""
        self.by_id = {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if tag == "form" and attrs.get("method") == "post":
            self.form = Form(attrs.get("action", ""))
            self.found.append(self.form)
        elif tag == "form" and "id" in attrs:
            # It only looks, but a button elsewhere may post it.
            self.form = self.by_id[attrs["id"]] = Form("")
        elif tag == "button" and attrs.get("formmethod") == "post":
            self.form, self.open, self.words = self.by_id[attrs["form"]], attrs, ""
            self.found.append(self.form)
        elif self.form and tag in ("button", "textarea", "select"):
            self.open, self.words = attrs, ""
        elif self.form and tag == "option" and "name" in self.open:
            is_first = self.open["name"] not in self.form.values and "multiple" not in self.open
            if is_first or "selected" in attrs:
                self.form.values[self.open["name"]] = [attrs.get("value")]
        elif self.form and tag == "input":
            self.take_input(attrs)
        self.words = "" if tag == "option" else self.words

    def take_input(self, attrs):
        kind = attrs.get("type")
        if kind == "submit":
            self.form.buttons[attrs["value"]] = attrs
        elif kind in ("checkbox", "radio"):
            if "checked" in attrs and "name" in attrs:
                self.form.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif kind != "file" and "name" in attrs:
            self.form.values.setdefault(attrs["name"], []).append(attrs.get("value", ""))

    def handle_data(self, data):
        self.words += data

    def handle_endtag(self, tag):
        if not self.form:
            return
        if tag == "form":
            self.form = None
        elif tag == "button":
            self.form.buttons.setdefault(" ".join(self.words.split()), self.open)
            if "form" in self.open:
                self.form = None
        elif tag == "textarea":
            self.form.values[self.open["name"]] = [self.words.removeprefix("\n")]
        elif tag == "option" and self.form.values.get(self.open.get("name")) == [None]:
            self.form.values[self.open["name"]] = [self.words.strip()]


@dataclass
class Press:
    """One press of a button, which can be sent any number of times."""

    address: str
    data: dict

    def send(self, client, **options):
        files = {
            name: SimpleUploadedFile("upload", data)
            for name, data in self.data.items()
            if type(data) is bytes
        }
        return client.post(self.address, self.data | files, **options)


def press(page, button, typed=None):
    """`page` is a response. `typed` replaces the form's own values; bytes are a file to upload."""
    here = page.wsgi_request.get_full_path()
    forms = [form for form in Forms(page.content.decode()).found if button in form.buttons]
    assert forms, f"There is no button {button!r} at {here}"
    form, pressed = forms[0], forms[0].buttons[button]
    named = {pressed["name"]: pressed.get("value", "")} if "name" in pressed else {}
    return Press(urljoin(here, pressed.get("formaction", form.action)), form.values | (typed or {}) | named)
