import re

import pytest
from playwright.sync_api import expect

from cladewalk.generator import generate
from cladewalk.steps.options import Options
from tests.accessibility import assert_accessible
from tests.connection import set_offline
from tests.practice.students import Student, right_answer

pytestmark = pytest.mark.usefixtures("server")

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SIX = "/examples/six-taxa/practice?method=upgma&level=unaided"


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, selector):
        for _ in range(80):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def press(self, selector):
        self.reach(selector)
        self.page.keyboard.press("Enter")

    def fill(self, typed):
        """The focus is in the first open field, and Enter moves on or checks."""
        for key, text in typed.items():
            expect(self.page.locator(f'[name="{key}"]')).to_be_focused()
            self.page.keyboard.type(text)
            self.page.keyboard.press("Enter")


class Pointer:
    def __init__(self, page, action):
        self.page, self.action = page, action

    def press(self, selector):
        getattr(self.page, self.action)(selector)

    def fill(self, typed):
        for key, text in typed.items():
            self.page.fill(f'[name="{key}"]', text)
        self.press("#check")


def work_through(page, hands, method, at_each_step=lambda: None):
    """Finish a problem, with one wrong pair and one wrong number on the way."""
    student, slips = Student(generate(5, "noisy", 1, method), Options(method)), set()
    page.goto(f"/practice/noisy/5/1?method={method}")
    hands.press(".starting .primary")
    while not student.work.is_finished:
        expect(page.locator("#step")).to_have_attribute("data-step", student.work.current)
        typed = {key: right_answer(question) for key, question in student.waiting.items()}
        key, question = next(iter(student.waiting.items()))
        if (key == "pair") not in slips:
            slips.add(key == "pair")
            if key == "pair":
                wrong = next(text for text in question.candidates if text not in question.right)
                hands.press(f'.pick[value="{wrong}"]')
            else:
                hands.fill({other: "999" if other == key else "" for other in list(typed)[:2]})
            expect(page.locator("#feedback")).to_contain_text("Two tries left.")
        at_each_step()
        if key == "pair":
            hands.press(f'.pick[value="{typed[key]}"]')
        else:
            hands.fill(typed)
            expect(page.locator("#feedback .good")).to_have_text(
                re.compile("^\\s*(All correct|Correct)\\.\\s*$")
            )
            hands.press("#next")
        student.answer(typed)
    total = sum(student.work.plan.values())
    expect(page.locator("h1")).to_have_text(f"{total - 2} of {total} right at the first try")
    at_each_step()


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_a_problem_can_be_done_by_keyboard_alone(page, method):
    work_through(page, Keyboard(page), method)


def test_a_problem_can_be_done_by_touch_on_a_phone(new_page):
    page = new_page(**PHONE)

    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

    work_through(page, Pointer(page, "tap"), "nj", fits)


def test_a_problem_can_be_done_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    work_through(page, Pointer(page, "click"), "upgma")


def start(page, address=SIX):
    page.goto(address)
    page.click(".starting .primary")
    page.wait_for_selector("#step")


def test_feedback_is_announced_and_survives_a_reload(page):
    start(page)
    Pointer(page, "click").fill({"s.0.1": "5/100", "s.0.2": "0,1"})
    expect(page.get_by_role("status")).to_contain_text("5/100 = 0.05 is not right. Two tries left.")
    page.reload()
    expect(page.get_by_label("s(A, B)")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".answer.right")).to_contain_text("0.1")


def test_what_was_typed_survives_a_lost_connection_and_a_look_back(page):
    start(page)
    set_offline(page, True)
    Pointer(page, "click").fill({"s.0.1": "5/10"})
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    set_offline(page, False)
    page.click("#previous")
    expect(page.locator("#step")).to_have_attribute("data-step", "data")
    page.go_back()
    expect(page.get_by_label("s(A, B)")).to_have_value("5/10")
    page.click("#check")
    expect(page.locator(".answer.right")).to_contain_text("0.5")


def test_help_is_for_the_field_in_use(page):
    start(page)
    page.get_by_label("s(A, D)").click()
    page.click("#show-me")
    expect(page.locator("#feedback")).to_contain_text("Go on from s(A, D) = 0.8.")


def test_help_follows_the_cursor_but_not_a_walk_past_the_fields(page):
    start(page)
    page.get_by_label("s(A, B)").press("Tab")
    page.click("#hint")
    expect(page.locator("#feedback")).to_contain_text("Hint for s(A, C).")
    Keyboard(page).press("#show-me")
    expect(page.locator("#feedback")).to_contain_text("Go on from s(A, C) = 0.1.")


@pytest.mark.parametrize("scripts", [True, False])
def test_help_is_for_the_field_just_marked_wrong_or_the_one_chosen(new_page, scripts):
    start(page := new_page(java_script_enabled=scripts))
    Pointer(page, "click").fill({"s.0.3": "7"})
    expect(page.get_by_label("s(A, D)")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("s(A, D)")).to_be_focused()
    page.click("#show-me")
    expect(page.locator("#feedback")).to_contain_text("Go on from s(A, D) = 0.8.")
    page.select_option("#about", label="s(A, C)")
    page.click("#hint")
    expect(page.locator("#feedback")).to_contain_text("Hint for s(A, C).")


def test_unchecked_values_survive_a_reload_and_stay_out_of_other_attempts(page):
    start(page)
    Pointer(page, "click").fill({"s.0.1": "7"})
    expect(page.locator(".answer.wrong")).to_be_visible()
    page.fill('[name="s.0.1"]', "5/")
    page.fill('[name="s.0.2"]', "0.1")
    page.reload()
    expect(page.get_by_label("s(A, B)")).to_have_value("5/")
    expect(page.get_by_label("s(A, C)")).to_have_value("0.1")
    expect(page.locator(".answer.wrong")).to_have_count(0)
    expect(page.locator("[name=seen]")).to_have_value("1")
    start(page)
    expect(page.get_by_label("s(A, B)")).to_have_value("")


def test_arrow_keys_move_among_the_pairs(page):
    start(page, "/examples/six-taxa/practice?level=pairs")
    page.get_by_label("A + B").focus()
    for key in ("ArrowRight", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Correct: B and E are joined.")


def test_a_phone_gets_the_signs_that_its_number_pad_lacks(new_page):
    start(page := new_page(**PHONE))
    field = page.get_by_label("s(A, C)")
    field.tap()
    page.keyboard.type("1")
    page.get_by_label("divided by").tap()
    page.keyboard.type("10")
    expect(field).to_have_value("1/10")


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark-phone"])
def test_axe_finds_nothing(new_page, options):
    page = new_page(**options)

    def after(*selectors):
        for selector in selectors:
            page.click(selector)
            page.wait_for_selector("body:not(.busy)")

    def give_up_until(step):
        while page.get_attribute("#step", "data-step") != step:
            after("#show-me" if page.locator("#show-me").count() else "#next")

    for address in ("/practice", "/attempts/unknown", "/practice/dna/4/1"):
        page.goto(address)
        assert_accessible(page)
    start(page, "/practice/dna/4/1")
    page.locator(".answer input").first.fill("9")
    after("#check", "#hint", "#hint", "#keep")
    assert_accessible(page)
    after("#keep")
    give_up_until("round-1-pick")
    after("#hint", "#hint", ".pick >> nth=0", "#rules")
    assert_accessible(page)
    after("#rules")
    give_up_until("result")
    assert_accessible(page)


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_twelve_taxa_keep_their_fields_and_the_help_in_sight_on_a_laptop(new_page, method):
    page = new_page(viewport={"width": 1366, "height": 768})
    start(page, f"/practice/noisy/12/3?method={method}")
    while page.get_attribute("#step", "data-step").startswith("round-1"):
        is_open = page.locator("#show-me").count()
        if is_open:
            for control in page.locator(".answer input, #hint").all():
                expect(control).to_be_in_viewport(ratio=0.99)
        for _ in range(3 if is_open else 0):
            if page.locator("#show-me").count():
                page.click("#show-me")
                page.wait_for_selector("body:not(.busy)")
        page.click("#next")
        page.wait_for_selector("body:not(.busy)")


def test_a_hint_is_in_sight_after_several_values_were_given(page):
    start(page, "/examples/saitou-nei/practice?level=unaided")
    for button in ["#show-me"] * 4 + ["#hint"]:
        page.click(button)
        page.wait_for_selector("body:not(.busy)")
    expect(page.locator("#feedback").get_by_text("Hint for")).to_be_in_viewport()


def test_long_sums_stay_spelled_out_until_they_are_checked(page):
    start(page, "/examples/saitou-nei/practice?level=unaided")
    for place, text in enumerate(["7 + 8 + 11 + 13 + 16", "85 / (8 - 2) + 0 + 0"]):
        page.locator(".answer input").nth(place).fill(text)
    expect(page.locator("#echo")).to_have_text(re.compile(r"= 7 \+ 8 .* 16\s.*= 85 /"))


def test_an_attempt_that_goes_while_it_is_open_leads_to_the_page_that_says_so(page):
    start(page, "/examples/six-taxa/practice")
    page.evaluate("history.replaceState(null, '', '/attempts/gone/distances')")
    page.click("#hint")
    expect(page.get_by_role("link", name="Start a new problem")).to_be_visible()


def test_a_double_click_answers_only_one_question(page):
    start(page, "/examples/bacteria-5s/practice?level=pairs")
    page.locator("#pair-0\\.1").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#feedback")).to_contain_text("Correct")
    page.locator(".pick").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_selector("body:not(.busy)")
    expect(page.locator("[name=seen]")).to_have_value("1")


def test_two_quick_presses_of_back_go_back_two_steps(page):
    start(page, "/examples/bacteria-5s/practice?level=pairs")
    for number in (2, 3):
        page.click("#show-me")
        page.click("#next[href]")
        expect(page).to_have_url(re.compile(f"round-{number}-pick"))
    held = []
    page.route("**/round-2-pick", lambda route: held.append(route))
    page.go_back()
    page.go_back()
    expect(page.locator("#step")).to_have_attribute("data-step", "round-1-pick")
    with page.expect_request_finished():
        held[0].continue_()
    page.unroute("**/round-2-pick")
    page.go_forward()
    expect(page.locator("#step")).to_have_attribute("data-step", "round-2-pick")


def test_hint_is_offered_only_for_a_field_that_has_one_left(page):
    start(page, "/examples/six-taxa/practice")
    for _ in range(2):
        page.click("#hint")
        page.wait_for_selector("body:not(.busy)")
    expect(page.locator("#hint")).to_be_disabled()
    page.locator(".answer input").nth(1).click()
    expect(page.locator("#hint")).to_be_enabled()
    page.locator(".answer input").first.click()
    expect(page.locator("#hint")).to_be_disabled()


def test_after_an_upgrade_the_page_loads_whole_once_nothing_typed_would_be_lost(page):
    start(page, "/examples/six-taxa/practice")
    page.evaluate("document.querySelector('link[rel=stylesheet]').href += '?of-an-older-release'")
    field = page.locator(".answer input").first
    field.fill("1/")
    page.click("#check")
    expect(page.locator("#feedback")).to_contain_text("cannot be read")
    expect(field).to_have_value("1/")
    field.fill("1/10")
    with page.expect_event("load"):
        page.click("#check")
    expect(page.locator("#feedback")).to_contain_text("Correct")
