"""Using the pages as a browser with no JavaScript does."""

from functools import cached_property
from urllib.parse import urljoin

from bs4 import BeautifulSoup


class Tab:
    """A page that stays as it was loaded, however often its forms are sent."""

    def __init__(self, client, address, response=None):
        self.client, self.response = client, response or client.get(address, follow=True)
        self.address = self.response.request["PATH_INFO"]

    @cached_property
    def page(self):
        return BeautifulSoup(self.response.content, "html.parser")

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())

    def value(self, name):
        return self.page.find(attrs={"name": name}).get("value")

    def press(self, label, /, **typed):
        """Send the form of the first button with these words, and return the page that follows."""
        address, data = self.request(label, **typed)
        return Tab(self.client, address, self.client.post(address, data, follow=True))

    def request(self, label, /, **typed):
        """In `typed`, __ stands for the dash after a prefix, and None clears a tick."""
        buttons = [b for b in self.page.find_all("button") if label in _words(b)]
        assert buttons, f"There is no button “{label}” in: {self.text}"
        form, data = buttons[0].find_parent("form"), {}
        for control in form.find_all(["input", "select", "textarea"], attrs={"name": True}):
            data.setdefault(control["name"], []).extend(_values(control))
        for name, value in typed.items():
            assert name.replace("__", "-") in data, f"There is no field “{name}” in {list(data)}"
            data[name.replace("__", "-")] = [] if value is None else value
        if buttons[0].get("name"):
            data[buttons[0]["name"]] = buttons[0].get("value", "")
        return urljoin(self.address, buttons[0].get("formaction") or form.get("action", "")), data


def _words(button):
    return f"{' '.join(button.get_text().split())} {button.get('aria-label', '')}"


def _values(control):
    if control.has_attr("disabled") or control.get("type") == "file":
        return []
    if control.name == "textarea":
        return [control.get_text().removeprefix("\n")]
    if control.name == "select":
        return [(control.find("option", selected=True) or control.find("option"))["value"]]
    if control.get("type") in ("checkbox", "radio"):
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [control.get("value", "")]
