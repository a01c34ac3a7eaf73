"""The one short name of each taxon."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cladewalk.core.data.short_names import LONGEST, LONGEST_WORD, short_names

RNA = "16S ribosomal RNA, partial sequence"
CASES = {
    "short ones stay": {"Homo sapiens": "Homo sapiens", "Pan paniscus": "Pan paniscus"},
    "binomials": {"Homo_sapiens": "H. sapiens", "Caenorhabditis elegans": "C. elegans", "cat": "cat"},
    "English": {"Common chimpanzee": "Common chimpanzee", "Sea lion": "Sea lion"},
    "one initial": {"Entamoeba coli": "Entamoeba coli", "Escherichia coli": "Escherichia coli"},
    "GenBank": {
        f"NR_117276.1 Vibrio cholerae strain ATCC 14035 {RNA}": "V. cholerae",
        f"NR_024570.1 Escherichia coli strain K-12 {RNA}": "E. coli K-12",
        f"NR_114042.1 Escherichia coli strain Sakai {RNA}": "E. coli Sakai",
        "XM_016930345.2 PREDICTED: Pan troglodytes hemoglobin subunit beta (HBB), mRNA": "P. troglodytes",
    },
    "proteins": {
        "sp|P69905|HBA_HUMAN Hemoglobin subunit alpha OS=Homo sapiens OX=9606 GN=HBA1": "H. sapiens alpha",
        "sp|P68871|HBB_HUMAN Hemoglobin subunit beta OS=Homo sapiens OX=9606 GN=HBB": "H. sapiens beta",
        "NP_032246.2 hemoglobin subunit beta-1 [Mus musculus]": "M. musculus",
    },
    "only the accession differs": {
        f"AB000001.1 Mus musculus {RNA}": "M. musculus AB000001.1",
        f"AB000002.1 Mus musculus {RNA}": "M. musculus AB000002.1",
    },
    "long words stay whole": {
        "Parastratiosphecomyia stratiosphecomyioidesensis": "P. stratiosphecomyioidesensis",
        "Brachyceramidopseudomonadaceae": "Brachyceramidopseudomonadaceae",
        "Rindfleischetikettierungsprobe 7 aus Kiel": "Rindfleischetikettierungsprobe…",
    },
    "the middle differs": {
        "Influenza A virus (A/Fujian/411/2002(H3N2)) segment 4": "Influenza A…Fujian",
        "Influenza A virus (A/Hong Kong/1/1968(H3N2)) segment 4": "Influenza A…Hong Kong",
    },
}


@pytest.mark.parametrize("case", CASES)
def test_a_name_is_made_of_what_tells_it_apart(case):
    assert short_names(tuple(CASES[case])) == tuple(CASES[case].values())


pieces = st.sampled_from(
    ["Mus musculus", "M. musculus", "AB000001.1", " ", "_", "#1", "x" * 30, "名", "strain 7"]
)


@given(st.lists(st.lists(pieces, min_size=1, max_size=6).map("".join), min_size=2, max_size=12, unique=True))
def test_different_taxa_get_different_short_names(taxa):
    names = short_names(tuple(taxa))
    assert len(set(names)) == len(taxa)
    assert all(
        0 < len(name) <= (LONGEST + 3 if max(map(len, taxa)) < 30 else LONGEST_WORD + 5) for name in names
    )


@pytest.mark.parametrize("typed", ["Fruit fly", "House mouse", "Red panda", "Common chimpanzee"])
def test_a_common_name_among_latin_ones_stays_as_typed(typed):
    latin = (
        "Caenorhabditis elegans",
        "Schizosaccharomyces pombe",
        "NC_001643.1 Pan troglodytes mitochondrion",
    )
    assert short_names((*latin, typed)) == ("C. elegans", "S. pombe", "P. troglodytes", typed)


def test_a_virus_has_no_initial():
    titles = (
        "NC_001802.1 Human immunodeficiency virus 1",
        "NC_001653.2 Hepatitis delta virus",
        "Homo sapiens",
    )
    assert short_names(titles) == ("Human immunodeficiency…", "Hepatitis delta virus", "H. sapiens")
