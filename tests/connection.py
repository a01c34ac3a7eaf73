"""Cuts and restores a page's connection."""

_UNTIL = """async isOffline => {
    const fails = () => fetch("/healthz", { cache: "no-store" }).then(() => false, () => true);
    for (let tries = 0; tries < 200; tries++) {
        if (navigator.onLine !== isOffline && (await fails()) === isOffline) return true;
        await new Promise((resolve) => setTimeout(resolve, 25));
    }
}"""


def set_offline(page, is_offline):
    """Returns once the page's own requests show it, since the browser's processes learn of it one by one."""
    page.context.set_offline(is_offline)
    assert page.evaluate(_UNTIL, is_offline)
