"""Wrapping and shortening names."""

from hypothesis import given
from hypothesis import strategies as st

from cladewalk.drawing.labels.text import fitted, fitted_alike

names = st.text("aiW 名_-é.", min_size=1, max_size=200).filter(lambda name: name == name.strip())


@given(names, st.integers(50, 200), st.integers(1, 3))
def test_a_name_fits_and_is_whole_or_kept_in_full(name, width, max_lines):
    text = fitted(name, 14, width, max_lines)
    assert text.width <= width + 1e-6
    assert len(text.lines) <= max_lines
    if "…" in text.lines[-1]:
        assert text.full == name
    else:
        assert "".join(text.lines).replace(" ", "") == name.replace(" ", "")


def test_a_line_never_starts_with_the_sign_that_parts_two_words():
    for width in range(90, 200):
        assert not any(line[0] in "/_-" for line in fitted("A/Fujian/411/2002_x-12", 14, width, 4).lines)


def test_type_gets_smaller_before_a_word_is_broken():
    short, long = fitted_alike(("E. coli", "Bacillus stearothermophilus"), range(13, 17), 170, 3)
    assert long.lines == ("Bacillus", "stearothermophilus")
    assert short.size == long.size < 16


def test_shortened_names_keep_the_ends_that_tell_them_apart():
    texts = fitted_alike(
        tuple(f"Drosophila melanogaster line {n}" for n in range(100)), range(13, 15), 100, 1
    )
    assert len({text.lines for text in texts}) == 100


def strains(ids, max_lines):
    long = [f"Influenza A virus strain Hong Kong {each} segment four hemagglutinin gene" for each in ids]
    texts = fitted_alike(tuple(long), range(13, 15), 150, max_lines)
    assert [text.full for text in texts] == long
    assert all(text.width <= 150 for text in texts)
    return [" ".join(text.lines) for text in texts]


def test_names_that_differ_in_the_middle_keep_the_middle():
    assert strains([7, 17, 170], 1) == ["Influenza…7…", "Influenza…17…", "Influenza…170…"]


@given(st.sets(st.text("ab1 ", min_size=1, max_size=60), min_size=2, max_size=12), st.integers(1, 2))
def test_different_names_never_look_alike(ids, max_lines):
    assert len(set(strains(sorted(ids), max_lines))) == len(ids)


def test_names_that_differ_deep_inside_one_word_get_their_row_numbers():
    first, second = strains([f"{'a' * 30}{letter}{'a' * 30}" for letter in "bc"], 1)
    assert first.endswith("#1")
    assert second.endswith("#2")
