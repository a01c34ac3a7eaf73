"""The sizes and overlaps of every step of 200 taxa, which take minutes."""

import pytest

from tests.browser.screens import SCROLLING_SCREENS, faults_of, open_data


@pytest.mark.parametrize(("data", "method"), [("200 titles", "nj"), ("200 binomials", "upgma")])
@pytest.mark.usefixtures("server")
def test_every_step_keeps_what_it_is_about_in_view(new_page, data, method):
    page, folder = open_data(new_page, data)
    assert faults_of(page, f"{folder}/data?method={method}", SCROLLING_SCREENS) == {}
