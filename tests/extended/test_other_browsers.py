"""A short pass through the app in Firefox and in WebKit, with the faults that only they have shown."""

import re

import pytest
from selenium.webdriver import Keys

MATRIX = "x,A,B,C,D\nA,0,2,4,7\nB,2,0,4,7\nC,4,4,0,7\nD,7,7,7,0"


def walk_through_own_data(visitor):
    visitor.run("arguments[0].value = arguments[1]", visitor.find("#data"), MATRIX)  # as pasted
    visitor.click(".data-form .button.primary")
    visitor.is_at("data")
    visitor.press(Keys.ARROW_RIGHT)
    visitor.is_at("round-1-pick")
    visitor.press(Keys.END)
    visitor.is_at("result")
    newick = visitor.find("#newick").get_attribute("textContent")
    assert dict(re.findall(r"([A-D]):([\d.]+)", newick)) == {"A": "1", "B": "1", "C": "2", "D": "3.5"}
    visitor.has_address("/result?")
    visitor.run("history.back()")  # Firefox's driver would wait for the frame to load anew
    visitor.is_at("round-1-pick")


def pick_a_pair_after_a_hint(visitor):
    """Both are the values of the button that was pressed."""
    visitor.click('a[href^="practice?"]')
    visitor.click("form[method=post] .button.primary")
    visitor.click("#hint")
    visitor.sees("#feedback", "Hint")
    visitor.click('.pick[value="0.1"]')
    visitor.is_at("round-1-branches")


def test_a_student_walks_through_and_practises_on_the_server(visitor, server):
    visitor.open(f"{server}/walk")
    walk_through_own_data(visitor)
    pick_a_pair_after_a_hint(visitor)


def test_a_student_walks_through_and_practises_on_the_static_site(visitor, site):
    visitor.open(f"{site}#/walk")
    walk_through_own_data(visitor)
    pick_a_pair_after_a_hint(visitor)
    visitor.has_address("/round-1-branches")
    visitor.reload()
    visitor.is_at("round-1-branches")


def test_one_file_opens_from_disk(visitor, client, tmp_path):
    (file := tmp_path / "apes.html").write_bytes(client.get("/examples/four-apes/steps.html").data)
    visitor.open(file.as_uri())
    visitor.is_at("data")
    visitor.press(Keys.END)
    visitor.sees("#newick", "gorilla")


@pytest.mark.parametrize("step", ["round-2-branches", "round-2-reduce"])
def test_a_fraction_has_room_for_its_bar_under_boxed_numbers(visitor, server, step):
    visitor.open(f"{server}/examples/carnivores/{step}?method=nj")
    boxes = "#explained mfrac > :first-child > .source"
    visitor.find(boxes)
    gaps = visitor.run(
        """return [...document.querySelectorAll(arguments[0])].map((box) => {
            const below = box.closest("mfrac").lastElementChild.firstElementChild;
            return below.getBoundingClientRect().top - box.getBoundingClientRect().bottom;
        })""",
        boxes,
    )
    assert min(gaps) >= 2


@pytest.mark.parametrize(("cue", "style"), [(".term", "dotted"), ("th.as-a", "solid"), ("th.as-b", "dashed")])
def test_words_and_joined_clusters_are_underlined(visitor, server, cue, style):
    visitor.open(f"{server}/examples/carnivores/round-2-reduce?method=nj")
    element = visitor.find(cue)
    assert element.value_of_css_property("text-decoration-line") == "underline"
    assert element.value_of_css_property("text-decoration-style") == style


def test_a_definition_shows_only_when_it_is_asked_for(visitor, server):
    visitor.open(f"{server}/examples/carnivores/round-2-reduce?method=nj")
    definition = visitor.find(".definition")
    assert not definition.is_displayed()
    visitor.click(".term")
    visitor.until(definition.is_displayed, "the definition")


def test_a_slider_goes_on_when_the_browser_refuses_new_addresses(visitor, server):
    visitor.open(f"{server}/learn/counting")
    visitor.run("arguments[0].focus()", visitor.find("#taxa"))
    visitor.run("for (let n = 0; n < 120; n++) try { history.replaceState(null, '', `?n=${n}`) } catch {}")
    for taxa in (5, 6):
        visitor.press(Keys.ARROW_RIGHT)
        visitor.sees("#finding", f"{taxa} taxa")
    visitor.has_address("taxa=6")
