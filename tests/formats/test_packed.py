import random
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

from cladewalk.core.bootstrap.draws import Columns
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats import packed as packing
from cladewalk.formats.packed import VERSION, DamagedError, pack, unpack
from tests.datasets import contents

NAMES = ('<b>&"', "=1+1", "名前")
READING = Reading("MEGA", "lower triangle", ("Row 1 was left out.", "Two\nlines"), assumed=True)
SAMPLES = {
    "distance": Matrix(tuple("ABCD"), squareform([2.0, 4, 10, 4, 10, 300])),
    "similarity": Matrix(NAMES, squareform([1 / 3, 0.5, 2]), "similarity", 2.5, {(0, 1): "2/6"}, READING),
    "characters": Characters(NAMES, ("fur", "légs"), (("yes", "4"), ("Yes", ""), ("?", "a,\n")), READING),
    "alignment": Alignment(NAMES, ("ACGT-", "ACGTA", "AC?TA"), "protein", READING),
}
# Written by version 1. Never change these: links that people have saved are just like them.
VERSION_1 = {
    "distance": "01a3919bc9712dd0354c2c5c2c5c3a0c20c0080083bbd9c6",
    "similarity": "01c31b80467aa6d8e2cc48df4c2916c5fd50efc1bc004de98423562908986f0dc15916965bf580d221e5f931"
    "793999794035b843db26c94e2d0694be6c0db54149f8e984dea79dbd203f853230a0a1ab0f18eced1d002e88"
    "fa73",
    "characters": "012390aad24a8b404e39bc32bd185b1a0225b448300b9c8680eed289c9032984fb069ae809c7b15210300b1b"
    "82732f2ce3ea01a543caf363f27232f352c1f6e308789b243bb51890136c0db541a9f9e984dea79dbd20ef31"
    "303231b3b00200dbd150f9",
    "alignment": "01233ed2e10e84a663c2d1a61404cc9586e00c09cb8b7a40e990f2fc98bc9ccc3ca01adc61699364a716034a"
    "3db686daa004fa7442efd3ce5e908b1d9ddd43744184a3a3b37d882300e23a319a",
}


def sealed(body, version=1):
    """Packed data with a right checksum, as someone could make by hand."""
    data = bytes([version]) + zlib.compress(body, wbits=-15)
    return data + zlib.crc32(data).to_bytes(4)


def body_of(dataset):
    return zlib.decompressobj(-15, packing._DICTIONARY).decompress(pack(dataset)[1:-4])


@pytest.mark.parametrize("kind", SAMPLES)
def test_everything_comes_back(kind):
    assert contents(unpack(pack(SAMPLES[kind]))) == contents(SAMPLES[kind])


@pytest.mark.parametrize("kind", SAMPLES)
def test_version_1_still_unpacks(kind):
    assert contents(unpack(bytes.fromhex(VERSION_1[kind]))) == contents(SAMPLES[kind])


def test_the_dictionary_of_version_1_is_unchanged():
    assert zlib.crc32(packing._DICTIONARY) == 2268364807


typed = st.builds(
    lambda digits, power: float(f"{digits}e-{power}"), st.integers(0, 10**15), st.integers(0, 17)
)


@given(st.lists(typed, min_size=3, max_size=3) | st.lists(st.floats(1e-30, 1e15), min_size=3, max_size=3))
def test_numbers_keep_every_bit(values):
    assert unpack(pack(Matrix(NAMES, squareform(values)))).values.tobytes() == squareform(values).tobytes()


def test_a_table_with_hundreds_of_states_comes_back():
    states = tuple(tuple(f"{taxon}{column}" for column in range(200)) for taxon in NAMES)
    table = Characters(NAMES, tuple(map(str, range(200))), states)
    assert contents(unpack(pack(table))) == contents(table)


def test_a_small_matrix_takes_little_more_than_a_byte_a_cell():
    values = np.random.default_rng(0).integers(1, 100, 15) / 100
    assert len(pack(Matrix(tuple("ABCDEF"), squareform(values)))) <= 40


def test_the_largest_inputs_come_back():
    taxa, rng = tuple(f"{number:200}" for number in range(500)), np.random.default_rng(0)
    sequence = "ACGT" * (MAX_BYTES // 500 // 4)
    for dataset in (Matrix(taxa, squareform(rng.random(124_750))), Alignment(taxa, [sequence] * 500)):
        assert contents(unpack(pack(dataset))) == contents(dataset)


def test_what_would_not_unpack_is_not_packed():
    with pytest.raises(TooLargeError, match="10 MB"):
        pack(Matrix(NAMES, squareform([1, 2, 3]), reading=Reading(notes=("x" * 11 * 2**20,))))


def test_unpacking_stops_at_the_limit():
    with pytest.raises(TooLargeError, match="10 MB"):
        unpack(sealed(body_of(SAMPLES["alignment"]) + b"A" * 12 * 2**20))


def test_a_later_version_is_told_from_damage():
    with pytest.raises(InputError, match="later Cladewalk"):
        unpack(sealed(body_of(SAMPLES["distance"]), version=VERSION + 1))


@pytest.mark.parametrize("kind", SAMPLES)
def test_every_cut_and_every_flipped_bit_is_noticed(kind):
    packed = pack(SAMPLES[kind])
    cuts = [packed[:length] for length in range(len(packed))]
    flips = [(int.from_bytes(packed) ^ 1 << bit).to_bytes(len(packed)) for bit in range(8 * len(packed))]
    for damaged in [*cuts, *flips, packed + b"\0"]:
        with pytest.raises(DamagedError):
            unpack(damaged)


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_forged_body_gives_sound_data_or_a_clear_error(kind):
    body, rng, opened = body_of(SAMPLES[kind]), random.Random(kind), 0
    pieces = [
        b"",
        b"0",
        b"9",
        b"-",
        b"null",
        b"NaN",
        b"[]",
        b"{}",
        b'"',
        b"1e999",
        b"\\ud800",
        b"\xff",
        b"[" * 2000,
    ]
    for _ in range(1500):
        start = rng.randrange(len(body))
        forged = body[:start] + rng.choice(pieces) + body[start + rng.choice([0, 1, 1, 3, 4, 5, 999]) :]
        try:
            dataset = unpack(sealed(forged))
        except InputError:
            continue
        opened += 1
        assert contents(unpack(pack(dataset))) == contents(dataset)
        distances = dataset.distances_or_nan if isinstance(dataset, Columns) else dataset.distances
        assert distances().shape == (len(dataset.taxa),) * 2
    assert 0 < opened < 750
