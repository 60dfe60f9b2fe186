"""The options for the country, and for the province or town, where a report's cases are."""

from epidesk.events.choice.chooser import Option
from epidesk.events.choice.features import Steps, bag, flags
from epidesk.events.names import name_key
from epidesk.events.places import Place, PlaceMention
from epidesk.events.places.cues import GENERIC_NAMES
from epidesk.events.subject.report import Report, Spot, cues_of
from epidesk.events.subject.standing import best_spot, grouped, standings

PlaceSpot = Spot[PlaceMention]

_COUNTRIES = Steps("none among", 2, 3, 5, 8, 15)
_PROVINCES = Steps("none among", 2, 3, 4, 6, 10)
_IN_LEAD = Steps("none with lead", 1, 2, 3, 4)
_BEYOND = frozenset({"origin", "lab", "neighbour", "help", "dateline"})
_SEEN_IN = frozenset({"site", "authority", "destination", "in"})
_LONGEST_LINK = 2


def country_options(report: Report) -> list[Option[PlaceSpot]]:
    groups = grouped(report.place_spots, lambda spot: spot.mention.country)
    roles = _roles(report)
    options = _nowhere(report, groups)
    seen_in = {s.mention.country for s in report.place_spots if roles.get(id(s)) in _SEEN_IN}
    for code, spots, features in standings(groups):
        first_role = roles.get(id(spots[0]))
        features += _role_features(spots, roles) + flags(
            brought_elsewhere=first_role == "origin" and seen_in - {code},
            only_demonym=all(spot.mention.demonym for spot in spots),
            head_demonym=any(spot.in_head and spot.mention.demonym for spot in spots),
            has_places=any(spot.mention.place.kind != "country" for spot in spots),
            only_places=all(spot.mention.place.kind != "country" for spot in spots),
        )
        by_name = [spot for spot in spots if spot.mention.place.kind == "country"]
        options.append(Option(code, best_spot(by_name or spots), features))
    return options


def _nowhere(report: Report, groups: dict[str, list[PlaceSpot]]) -> list[Option[PlaceSpot]]:
    """No country is an option only where the report says that it is about the world."""
    global_head = "global" in cues_of(report.head)
    if groups and (
        any(spot.in_head for spot in report.place_spots)
        or not (global_head or "global" in cues_of(report.lead))
    ):
        return []
    features = ["none", *flags(global_head=global_head), *_COUNTRIES(len(groups)), *_spread(groups)]
    return [Option(None, None, features)]


def place_options(report: Report, code: str) -> list[Option[PlaceSpot]]:
    """An option for each province. Its source is the province or a place within it."""
    roles = _roles(report)
    within = [s for s in report.place_spots if s.mention.country == code and _is_within(s)]
    groups = grouped(
        (spot for spot in within if roles.get(id(spot)) not in ("dateline", "lab")),
        lambda spot: spot.mention.place.province or spot.mention.place.name,
    )
    nowhere = ["none", *_PROVINCES(len(groups)), *_spread(groups)]
    nowhere += flags(national="national" in cues_of(report.head + report.lead))
    options: list[Option[PlaceSpot]] = [Option(None, None, nowhere)]
    for province, spots, features in standings(groups):
        named = grouped(spots, lambda spot: spot.mention.place)
        features += _role_features(spots, roles) + flags(
            province_named=any(place.kind == "province" for place in named),
            several_places=len(named) > 1,
        )
        shown = max(named, key=lambda place: _claim(place, named[place]))
        options.append(Option(province, best_spot(named[shown]), features))
    return options


def _claim(place: Place, spots: list[PlaceSpot]) -> tuple[bool, bool, int]:
    """A name in the headline comes first, then the province, unless it is just "Eastern"."""
    is_province = place.kind == "province" and name_key(place.name) not in GENERIC_NAMES
    return any(spot.in_head for spot in spots), is_province, len(spots)


def _is_within(spot: PlaceSpot) -> bool:
    return spot.mention.place.kind != "country"


def _spread(groups: dict[str, list[PlaceSpot]]) -> list[str]:
    return _IN_LEAD(sum(any(spot.in_lead for spot in spots) for spots in groups.values()))


def _role_features(spots: list[PlaceSpot], roles: dict[int, str]) -> list[str]:
    own = [(spot, roles[id(spot)]) for spot in spots if spot.sentence]
    return [
        *bag("as ", (role for _, role in own)),
        *bag("head as ", (role for spot, role in own if spot.in_head)),
        *bag("lead as ", (role for spot, role in own if spot.in_lead)),
        *flags(
            only_beyond=own and all(role in _BEYOND for _, role in own),
            first_beyond=own and own[0][1] in _BEYOND,
        ),
    ]


def _roles(report: Report) -> dict[int, str]:
    """By each spot's id. A role runs on through "Lagos, Nigeria" and "Kenya and Uganda"."""
    roles: dict[int, str] = {}
    previous = None
    for spot in report.place_spots:
        if not spot.sentence:
            continue
        role = _role(spot, report)
        if previous and _runs_on(previous, spot) and roles[id(previous)] != "dateline":
            role = roles[id(previous)]
        roles[id(spot)], previous = role, spot
    return roles


def _runs_on(previous: PlaceSpot, spot: PlaceSpot) -> bool:
    between = spot.mention.first - previous.mention.stop
    is_near = previous.sentence is spot.sentence and between <= _LONGEST_LINK
    return is_near and not any(spot.before(between))


def _role(spot: PlaceSpot, report: Report) -> str:
    before = spot.before(7)
    near, close = set(before), set(before[-4:])
    link = next(filter(None, reversed(before[-3:])), "")
    if _is_dateline(spot, report):
        return "dateline"
    if spot.mention.demonym:
        return "authority" if "authority" in spot.after(3) else "demonym"
    if report.words[spot.part].key(spot.mention.first - 1) == "ex":
        return "origin"
    if link == "from" and near & {"return", "person"} and _is_abroad(spot, near):
        return "origin"
    if link in ("to", "in") and "return" in close:
        return "destination"
    if link == "travel" or (link in ("to", "in", "from") and "travel" in close):
        return "origin"
    if "neighbour" in close:
        return "neighbour"
    if "lab" in near and not {"case", "ill", "person"} & close and link != "from":
        return "lab"
    if "help" in close:
        return "help"
    if "authority" in near or {"report", "authority", "confirm"}.intersection(spot.after(3)):
        return "authority"
    if link == "in" and near & {"case", "outbreak", "disease", "confirm", "ill", "death"}:
        return "site"
    return link if link in ("in", "from") else "other"


def _is_abroad(spot: PlaceSpot, near: set[str]) -> bool:
    """A patient "from" a province lives there; one from a country has come from it."""
    return "return" in near or not _is_within(spot)


def _is_dateline(spot: PlaceSpot, report: Report) -> bool:
    """As in "GENEVA (Reuters) - "."""
    words, mention = report.words[spot.part], spot.mention
    opens_text = spot.part == "text" and mention.first == 0 and _is_within(spot)
    following = words.gaps[mention.stop]
    return opens_text and (words.written[0].isupper() or any(mark in following for mark in "(-–—"))
