"""Set pages in a wide or a narrow font, whichever one the machine would choose."""

import base64
import json
from functools import cache
from pathlib import Path

import pytest
from matplotlib.font_manager import FontProperties, findfont

# matplotlib ships the wide one. Arial has the same widths as Liberation Sans.
FAMILIES = {"wide": ["DejaVu Sans"], "narrow": ["Liberation Sans", "Arial"]}

# The content security policy allows a font given as bytes, and a stylesheet made by a script.
_SCRIPT = """{
  for (const [weight, encoded] of Object.entries(%s)) {
    const text = atob(encoded), bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    document.fonts.add(new FontFace("Tested", bytes, { weight }));
  }
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body { font-family: Tested, sans-serif }");
  document.adoptedStyleSheets = [sheet];
}"""


@cache
def font_script(width):
    """For a page to run as it starts. Skips the test if the machine has no such font."""
    faces = {}
    for weight in ("normal", "bold"):
        try:
            path = findfont(FontProperties(family=FAMILIES[width], weight=weight), fallback_to_default=False)
        except ValueError:
            pytest.skip(f"{FAMILIES[width][0]} is not installed.")
        faces[weight] = base64.b64encode(Path(path).read_bytes()).decode()
    return _SCRIPT % json.dumps(faces)
