"""Names of months and days. In a listing, "a/b" are spellings of one thing."""


def _numbered(listing: str, start: int) -> dict[str, int]:
    return {
        word: number
        for number, spellings in enumerate(listing.split(), start)
        for word in spellings.split("/")
    }


_ENGLISH_MONTHS = _numbered(
    "january/jan february/feb march/mar april/apr may june/jun july/jul august/aug "
    "september/sep/sept october/oct november/nov december/dec",
    1,
)
MONTHS = {
    "en": _ENGLISH_MONTHS,
    "de": _numbered(
        "januar/jänner/jan februar/feb märz/maerz/mär/mrz april/apr mai juni/jun juli/jul "
        "august/aug september/sep/sept oktober/okt november/nov dezember/dez",
        1,
    ),
    "fr": _numbered(
        "janvier/janv février/fevrier/févr/fév mars avril/avr mai juin juillet/juil août/aout "
        "septembre/sept octobre/oct novembre/nov décembre/decembre/déc",
        1,
    ),
    "es": _numbered(
        "enero/ene febrero/feb marzo/mar abril/abr mayo/may junio/jun julio/jul agosto/ago "
        "septiembre/setiembre/sep/sept octubre/oct noviembre/nov diciembre/dic",
        1,
    ),
    "pt": _numbered(
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        1,
    ),
}

WEEKDAYS = {
    "en": _numbered("monday tuesday wednesday thursday friday saturday sunday", 0),
    "de": _numbered("montag dienstag mittwoch donnerstag freitag samstag/sonnabend sonntag", 0),
    "fr": _numbered("lundi mardi mercredi jeudi vendredi samedi dimanche", 0),
    "es": _numbered("lunes martes miércoles jueves viernes sábado domingo", 0),
    "pt": _numbered("segunda-feira terça-feira quarta-feira quinta-feira sexta-feira", 0),
}
SHORT_WEEKDAYS = "mon|tues?|wed|thur?s?|fri|sat|sun"

DAYS_BACK = {
    "en": {"today": 0, "this morning": 0, "tonight": 0, "yesterday": 1, "last night": 1}
    | {"day before yesterday": 2},
    "de": {"heute": 0, "gestern": 1, "vorgestern": 2},
    "fr": {"aujourd'hui": 0, "ce matin": 0, "hier": 1, "avant-hier": 2},
    "es": {"hoy": 0, "ayer": 1, "anoche": 1, "anteayer": 2, "antier": 2, "antes de ayer": 2},
    "pt": {"hoje": 0, "ontem": 1, "anteontem": 2},
}

# Regular expressions for the words around a date.
AGO = (
    r"\b(?:vor|il y a|hace) (\w+) (tag|woche|jour|semaine|día|semana)(?:e?n|s)?\b"
    r"|\b(\w+) (day|week)s? ago"
)
DAY_UNITS = ("day", "tag", "jour", "día")
LAST = ("last", "vergangenen", "letzten", "pasado", "dernier")
NEXT = ("next", "coming", "kommenden", "nächsten", "próximo", "prochain")
RANGE = r"[-–—]|to|and|through|bis(?: zum)?|und(?: dem)?|au|et(?: le)?|al|y(?: el)?"
WEEK = (
    r"(?:epi(?:demiologic(?:al)?)?[ .-]?)?weeks?|ew|kw|mw|(?:kalender|melde)?woche"
    r"|semaine(?: épidémiologique)?|semana(?: epidemiológica)?|(?<=la )se"
)
WEEK_WORDS = "week weeks epiweek ew kw mw woche kalenderwoche meldewoche semaine semana se"
NOT_BEFORE_WEEK_NUMBER = frozenset(
    [
        "last",
        "this",
        "past",
        "a",
        "one",
        "per",
        "each",
        "every",
        "previous",
        "same",
        "two",
        "three",
        "four",
        "few",
        "dieser",
        "diese",
        "letzte",
        "letzten",
        "vergangene",
        "vergangenen",
        "einer",
        "cette",
        "une",
        "esta",
        "una",
        "última",
        "pasada",
    ]
)
