import pytest
from playwright.sync_api import expect

from cladewalk.lessons import LESSONS
from tests.accessibility import assert_accessible

pytestmark = pytest.mark.usefixtures("server")
PHONE = {"width": 390, "height": 760}


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["desk", "phone"])
def test_every_page_is_accessible_and_fits(new_page, options):
    page = new_page(**options)
    answered = (f"/{name}?answer={lesson.question(1).answer}" for name, lesson in LESSONS.items())
    for address in ("", "/glossary", "/counting?taxa=25&answer=1", *answered):
        assert page.goto(f"/learn{address}").ok
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address


@pytest.mark.parametrize(
    ("name", "link", "finding"),
    [
        ("reading", "#fork-5", "Chimpanzee, Human, Gorilla"),
        ("rooting", "#place-0", "parts Human from"),
        ("objects", "#whole", "holds A, B, C, D"),
    ],
)
def test_a_link_redraws_the_figure_in_place(new_page, name, link, finding):
    page = new_page(viewport=PHONE)
    page.goto(f"/learn/{name}")
    page.evaluate("window.stayed = true; scrollTo(0, 60)")
    page.click(link)
    expect(page.locator("#announcer")).to_contain_text(finding)
    expect(page.locator(link)).to_be_focused()
    assert page.evaluate("[window.stayed, scrollY]") == [True, 60]
    page.reload()
    expect(page.locator("#finding")).to_contain_text(finding)


def test_a_dragged_slider_is_followed_and_a_half_typed_answer_is_kept(page):
    page.goto("/learn/saturation")
    page.fill("#answer", "0.7")
    slider = page.locator("#changes")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    expect(page.locator("#changes-value")).not_to_have_text("30")
    page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=20)
    page.mouse.up()
    expect(page.locator("#finding")).to_contain_text("happened: 100")
    expect(page.locator("#answer")).to_have_value("0.7")
    page.wait_for_url("**changes=100*")


def test_an_answer_is_marked_aloud_and_another_question_follows(page):
    first, second = map(LESSONS["divisor"].question, (1, 2))
    page.goto("/learn/divisor?divisor=3")
    page.fill("#answer", f"{first.answer:.2f}".replace(".", ","))
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text(f"Right. {first.why}")
    expect(page.locator("#announcer")).to_contain_text(str(first.working))
    expect(page.locator("#verdict")).to_be_in_viewport()
    page.click("#another")
    expect(page.locator("#announcer")).to_have_text(second.prompt)
    expect(page.locator("#answer")).to_be_empty()
    expect(page.locator("#verdict")).to_have_count(0)
    expect(page.locator("#finding")).to_contain_text("Dividing by 3")


def test_a_choice_is_marked(page):
    question = LESSONS["rooting"].question(1)
    wrong = next(choice for choice in question.choices if choice != question.answer)
    page.goto("/learn/rooting")
    page.get_by_role("button", name=wrong, exact=True).click()
    expect(page.locator("#announcer")).to_contain_text(f"Not quite. {question.choices[wrong]}")


def test_a_table_in_the_prose_has_its_headings_over_its_columns(page):
    page.goto("/learn/averages")
    heading, cell = (page.locator(f".prose {part}").last.bounding_box() for part in ("thead th", "td"))
    assert heading["x"] == cell["x"]


def test_every_tree_of_four_taxa_can_be_read_on_a_phone(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/learn/counting")
    assert page.locator(".gallery .tips text").first.bounding_box()["height"] >= 11


def test_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/learn/clock")
    page.locator("#rate").press("End")
    page.get_by_role("button", name="Redraw").click()
    expect(page.locator("#finding")).to_contain_text("the wrong tree")
    page.fill("#answer", str(LESSONS["clock"].question(1).answer))
    page.click("#check")
    expect(page.locator("#verdict")).to_contain_text("Right.")
    expect(page.locator("#verdict")).to_be_focused()
    expect(page.locator("#finding")).to_contain_text("the wrong tree")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_term_shows_its_definition_in_place_and_leads_on(new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    page.goto("/examples/six-taxa/round-1-branches")
    page.locator(".unfold").click()  # on a phone, the rule is folded away
    definition = page.locator("#term-height")
    expect(definition).to_be_hidden()
    page.get_by_role("button", name="height", exact=True).click()
    expect(definition).to_be_in_viewport(ratio=1)
    if scripts:
        assert_accessible(page)
    definition.get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("The molecular clock")
