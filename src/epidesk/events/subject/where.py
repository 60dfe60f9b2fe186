"""The options for the country, and for the province or town, where a report's cases are."""

from collections import Counter

from epidesk.events.choice.chooser import Option
from epidesk.events.choice.features import Steps, bag, flags
from epidesk.events.places import PlaceMention
from epidesk.events.subject.report import Report, Spot, cues_of
from epidesk.events.subject.standing import best_spot, grouped, standings

PlaceSpot = Spot[PlaceMention]

_COUNTRIES = Steps("none among", 2, 3, 5, 8, 15)
_PROVINCES = Steps("none among", 2, 3, 4, 6, 10)
_IN_LEAD = Steps("none with lead", 1, 2, 3, 4)
_BEYOND = frozenset({"origin", "lab", "neighbour", "help", "dateline"})
_LONGEST_LINK = 2


def country_options(report: Report) -> list[Option[PlaceSpot]]:
    groups = grouped(report.place_spots, lambda spot: spot.mention.country)
    roles = _roles(report)
    in_head = any(spot.in_head for spot in report.place_spots)
    nowhere = ["none", *_COUNTRIES(len(groups)), *_spread(groups)]
    nowhere += flags(
        global_head=not in_head and "global" in cues_of(report.head),
        global_lead=not in_head and "global" in cues_of(report.lead),
        none_in_head=not in_head,
    )
    options: list[Option[PlaceSpot]] = [Option(None, None, nowhere)]
    for code, spots, features in standings(groups):
        features += _role_features(spots, roles) + flags(
            only_demonym=all(spot.mention.demonym for spot in spots),
            head_demonym=any(spot.in_head and spot.mention.demonym for spot in spots),
            has_places=any(spot.mention.place.kind != "country" for spot in spots),
            only_places=all(spot.mention.place.kind != "country" for spot in spots),
        )
        by_name = [spot for spot in spots if spot.mention.place.kind == "country"]
        options.append(Option(code, best_spot(by_name or spots), features))
    return options


def place_options(report: Report, code: str) -> list[Option[PlaceSpot]]:
    """An option for each province. Its source is the province, or else its most named town."""
    groups = grouped(
        (s for s in report.place_spots if s.mention.country == code and _is_within(s)),
        lambda spot: spot.mention.place.province or spot.mention.place.name,
    )
    roles = _roles(report)
    nowhere = ["none", *_PROVINCES(len(groups)), *_spread(groups)]
    nowhere += flags(national="national" in cues_of(report.head + report.lead))
    options: list[Option[PlaceSpot]] = [Option(None, None, nowhere)]
    for province, spots, features in standings(groups):
        provinces = [spot for spot in spots if spot.mention.place.kind == "province"]
        towns = Counter(spot.mention.place for spot in spots)
        features += _role_features(spots, roles)
        features += flags(province_named=provinces, several_places=len(towns) > 1)
        town = towns.most_common(1)[0][0]
        shown = provinces or [spot for spot in spots if spot.mention.place == town]
        options.append(Option(province, best_spot(shown), features))
    return options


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
    if link == "from" and "return" in near:
        return "origin"
    if link in ("to", "in") and "return" in close:
        return "destination"
    if link == "travel" or (link in ("to", "in", "from") and "travel" in close):
        return "origin"
    if "neighbour" in close:
        return "neighbour"
    if "lab" in near and "confirm" not in spot.after(2):
        return "lab"
    if "help" in close:
        return "help"
    if "authority" in near or {"report", "authority", "confirm"}.intersection(spot.after(3)):
        return "authority"
    if link == "in" and near & {"case", "outbreak", "disease", "confirm", "ill", "death"}:
        return "site"
    return link if link in ("in", "from") else "other"


def _is_dateline(spot: PlaceSpot, report: Report) -> bool:
    """As in "GENEVA (Reuters) - "."""
    words, mention = report.words[spot.part], spot.mention
    opens_text = spot.part == "text" and mention.first == 0 and _is_within(spot)
    following = words.gaps[mention.stop]
    return opens_text and (words.written[0].isupper() or any(mark in following for mark in "(-–—"))
