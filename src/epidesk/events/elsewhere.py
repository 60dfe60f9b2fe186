"""Places abroad that a report names without any cases being there."""

import re
from collections.abc import Iterator

from epidesk.events.places import PlaceMention

_REACH = 90
# Samples are often tested abroad, and the cases are not where the laboratory is.
_LABORATORY = re.compile(
    r"(?:Institut|Laborato|Labor\b|Universi|Cent(?:er|re)s? for|CDC|laborator(?:y|ies) in)"
    r"[^.:;\d\n]*$"
)
_JOURNEY = re.compile(
    r"(?i)\b(?:(?:return|arriv|import|travel|fl[eoiy]|came|come|coming|back|repatriat|evacuat"
    r"|tourist|visitor|passenger|pilgrim)\w*(?: \w+){0,2} (?:from|via|through)"
    r"|(?:travel\w*|trips?|visits?|been|journey) to|visit(?:ed|ing)|via|way of|ex"
    r"|(?:acquired|contracted|caught|bitten|holiday\w*|vacation\w*|stop(?:over)?|stay\w*)"
    r"(?: \w+){0,3} in"
    r"|(?:rückkehr\w*|eingeschleppt\w*|importiert\w*|reisende\w*) aus|reise nach|urlaub in"
    r"|(?:retour|provenance|revenant|rentrant|importée?s?) d(?:e|u|es|e la)?|(?:voyage|séjour) \w+"
    r"|(?:procedentes?|provenientes?|importad[oa]s?|regres\w+) del?|viaj\w+ al?"
    r")[ '’](?:the |der |dem |den )?$"
)
# "From Brazil and 9 from Peru", "from Liberia through Morocco".
_JOURNEY_GOES_ON = re.compile(
    r",? (?:(?:and|or|und|et|y) )?(?:(?:\w+ )?(?:from|via|through|aus|du|de) )?(?:the )?"
)
_OWN_CLAUSE = re.compile(r" (?:has|had|have|reported|recorded|confirmed|now)\b")


def places_with_say(
    text: str, places: list[PlaceMention], home: str | None
) -> Iterator[PlaceMention]:
    """All but a foreign laboratory and a traveller's route. No count is tied to those."""
    route_end = None
    for place in places:
        if place.country == home:
            yield place
            continue
        reach = max(0, place.start - _REACH), place.start
        goes_on = route_end and _JOURNEY_GOES_ON.fullmatch(text, route_end, place.start)
        if (goes_on and not _OWN_CLAUSE.match(text, place.end)) or (
            home and _JOURNEY.search(text, max(0, place.start - _REACH // 2), place.start)
        ):
            route_end = place.end
        elif not _LABORATORY.search(text, *reach):
            yield place
