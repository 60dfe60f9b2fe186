from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epidesk.events.places import (
    all_countries,
    countries_named,
    country,
    country_name_keys,
    country_named,
    find_places,
    place_named,
)
from epidesk.events.places.outlines import country_outlines


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Guinea, Guinea-Bissau, Equatorial Guinea and Papua New Guinea", "GN GW GQ PG"),
        ("Guinea Bissau has cases.", "GW"),
        ("Guinea pigs and guinea fowl were sold in Peru.", "PE"),
        ("Cases rose in Niger and Nigeria.", "NE NG"),
        ("Niger State has 40 cases.", "NG"),
        ("South Sudan borders Sudan.", "SS SD"),
        ("Sudan virus and Japanese encephalitis", ""),
        ("Crimean-Congo haemorrhagic fever in Iraq", "IQ"),
        ("West Nile virus and Rift Valley fever in Italy", "IT"),
        ("Lassa fever and Marburg virus disease", ""),
        ("Georgia has cases, most of them in Atlanta.", "US"),
        ("The US state of Georgia has cases.", "US"),
        ("Georgia has cases, most of them in Batumi.", "GE"),
        ("The Democratic Republic of Congo, or DRC, or DR Congo, or Congo-Kinshasa", "CD"),
        ("The Republic of the Congo, or Congo (Brazzaville)", "CG"),
        ("Congo has new cases in North Kivu.", "CD"),
        ("Congo has new cases in Pointe-Noire.", "CG"),
        ("Dominica and the Dominican Republic", "DM DO"),
        ("American Samoa and Samoa", "AS WS"),
        ("Northern Ireland and Ireland", "GB IE"),
        ("New Mexico has a case.", "US"),
        ("New Jersey and Indiana have cases.", "US"),
        ("The Democratic People's Republic of Korea and the Republic of Korea", "KP KR"),
        ("A woman in Somalia", "SO"),
        ("Ground turkey made us ill in Canada.", "CA"),
        ("Türkiye, Viet Nam, Côte d’Ivoire, Eswatini, Burma", "TR VN CI SZ MM"),
        ("Trinidad & Tobago", "TT"),
        ("Dr Chad Wells spoke in Malawi.", "MW"),
        ("A case in Paris, Texas", "US"),
        ("A case in London, Ontario", "CA"),
        ("Kenyan officials", "KE"),
        ("Es gibt Fälle in der Elfenbeinküste und im Tschad.", "CI TD"),
        ("Die Seuche erreicht Brandenburg.", "DE"),
        ("Des cas au Tchad et aux Pays-Bas", "TD NL"),
        ("Hay casos en Estados Unidos y Costa de Marfil.", "US CI"),
        ("Um surto em Moçambique e na África do Sul", "MZ ZA"),
        ("Вспышка в Нигерии, Нигере и Вьетнаме", "NG NE VN"),
        ("Случаи в Курской области", "RU"),
    ],
)
def test_countries_in_context(text, codes):
    assert list(dict.fromkeys(m.country for m in find_places(text))) == codes.split()


@pytest.mark.parametrize(
    ("text", "province"),
    [
        ("The Democratic Republic of the Congo has cases in Beni", "North Kivu"),
        ("The Democratic Republic of the Congo has cases in Bikoro", "Équateur"),
        ("La RDC compte des cas dans la province de l'Équateur", "Équateur"),
        ("Indonesia has a case in West Java", "West Java"),
        ("The United States has a case in Los Angeles", "California"),
        ("Egypt has a case in Menoufia Governorate", "Monufia"),
        ("Syria has cases in Deir Al Zour province", "Deir ez-Zor"),
    ],
)
def test_a_place_knows_its_province(text, province):
    assert find_places(text)[-1].place.province == province


def test_typed_names():
    assert [country_named(name).code for name in ("namibia", "NA", "die Türkei")] == [
        "NA",
        "NA",
        "TR",
    ]
    assert {found.code for found in countries_named("Congo")} == {"CD", "CG"}
    assert country_named("Congo") is None
    assert country_named("Atlantis") is None
    assert place_named("Beni", "CD").province == "North Kivu"
    assert place_named("Province of Ituri", None).country == "CD"
    assert place_named("Ituri", "PE") is None


def test_every_country_is_found_by_its_name_and_has_a_region():
    for known in all_countries():
        assert country_named(known.name) == known
        assert known.region in ("AFRO", "AMRO", "EMRO", "EURO", "SEARO", "WPRO")


def test_name_keys_hold_all_languages_and_no_demonyms():
    keys = set(country_name_keys())
    assert {"tschad", "tchad", "ivory coast"} <= keys
    assert not {"kenyan", "nairobi"} & keys


def test_outlines_are_closed_and_never_cross_the_map():
    rings = [ring for code, own in country_outlines().items() if code != "AQ" for ring in own]
    assert all(ring[0] == ring[-1] for ring in rings)
    assert all(abs(a[0] - b[0]) < 180 for ring in rings for a, b in pairwise(ring))
    russia = [x for ring in country_outlines()["RU"] for x, _ in ring]
    assert (min(russia), max(russia)) == (-180, 180)


def test_a_countrys_point_lies_by_its_outline():
    for code, rings in country_outlines().items():
        if known := country(code):
            xs, ys = zip(*(point for ring in rings for point in ring), strict=True)
            assert min(xs) - 1 < known.longitude < max(xs) + 1, code
            assert min(ys) - 1 < known.latitude < max(ys) + 1, code


PIECES = ["Niger", "State", "Guinea", "pig", "in", "Menoufia Governorate", "Egypt", ",", "(", "\n"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join))
def test_mentions_are_in_order_and_apart(text):
    edges = [edge for m in find_places(text) for edge in (m.start, m.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
