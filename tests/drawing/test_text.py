"""Wrapping names."""

from hypothesis import given
from hypothesis import strategies as st

from cladewalk.drawing.labels.text import wrapped, wrapped_alike

words = st.lists(st.text("aiWé-", min_size=1, max_size=30), min_size=1, max_size=8)


@given(words, st.integers(20, 200))
def test_no_word_is_broken_and_only_a_single_word_is_too_wide(words, width):
    lines = wrapped(" ".join(words), 14, width).lines
    assert " ".join(lines).split() == words
    assert all(wrapped(line, 14).width <= width or " " not in line for line in lines)


def test_a_line_never_starts_with_the_sign_that_parts_two_words():
    for width in range(90, 200):
        assert not any(line[0] in "/_-" for line in wrapped("A/Fujian/411/2002_x-12", 14, width).lines)


def test_an_initial_stays_with_its_species():
    assert wrapped("E. coli K-12", 14, 10).lines == ("E. coli", "K-12")


def test_all_names_get_smaller_type_when_one_needs_it():
    short, long = wrapped_alike(("E. coli", "Bacillus stearothermophilus"), range(13, 17), 170, 3)
    assert long.lines == ("Bacillus", "stearothermophilus")
    assert short.size == long.size < 16
