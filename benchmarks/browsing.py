"""A visitor with a browser, on a server's pages or in the frames of the static site."""

from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import Page

from benchmarks.timing import seconds
from benchmarks.visits import Fields

_PATIENCE = 300_000  # milliseconds
_SHOWN = '(document.querySelector("iframe:not([inert])")?.contentDocument ?? document)'
_HAS_ARRIVED = f'{_SHOWN}.readyState === "complete" && !{_SHOWN}.querySelector("#errand, #progress")'
_PREPARE = """([page, address, fields, isFile]) => {
    const make = (tag, properties) => Object.assign(page.createElement(tag), properties);
    const errand = fields
        ? make("form", { action: address, method: "post", enctype: "multipart/form-data" })
        : make("a", { href: address, ...(isFile && { download: "" }) });
    for (const [name, value] of Object.entries(fields ?? {})) {
        // The type comes first, since a text field would drop the value's line breaks.
        errand.append(make("input", { type: value === null ? "file" : "hidden", name, value }));
    }
    page.getElementById("errand")?.remove();
    return page.body.appendChild(Object.assign(errand, { id: "errand" }));
}"""
_SET_OFF = "errand => errand.requestSubmit ? errand.requestSubmit() : errand.click()"


class Browsing:
    """It adds the link or form that it needs to the page on show, whose scripts treat it as their own."""

    def __init__(self, page: Page) -> None:
        self._page = page
        page.set_default_timeout(_PATIENCE)

    @property
    def folder(self) -> str:
        return str(urlsplit(self._page.evaluate(f"{_SHOWN}.baseURI")).path.rpartition("/")[0])

    @property
    def html(self) -> str:
        return str(self._page.evaluate(f"{_SHOWN}.documentElement.outerHTML"))

    def go(self, address: str, fields: Fields | None = None) -> float:
        set_off = self._prepared(address, fields, is_file=False)
        return seconds(lambda: (set_off(), self._page.wait_for_function(_HAS_ARRIVED)))

    def download(self, address: str, fields: Fields | None = None) -> float:
        set_off = self._prepared(address, fields, is_file=True)

        def save() -> None:
            with self._page.expect_download() as download:
                set_off()
            assert download.value.failure() is None

        return seconds(save)

    def _prepared(self, address: str, fields: Fields | None, is_file: bool) -> partial[object]:
        files = {name: value for name, value in (fields or {}).items() if isinstance(value, bytes)}
        typed = (
            {name: None if name in files else value for name, value in fields.items()} if fields else fields
        )
        errand = self._page.evaluate_handle(
            _PREPARE, [self._page.evaluate_handle(_SHOWN), address, typed, is_file]
        )
        for name, content in files.items():
            field = errand.evaluate_handle("(form, name) => form.elements[name]", name).as_element()
            assert field
            field.set_input_files({"name": "data.txt", "mimeType": "text/plain", "buffer": content})
        return partial(errand.evaluate, _SET_OFF)
