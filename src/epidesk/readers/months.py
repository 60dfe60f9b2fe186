"""Names of months, as feeds, reports and spreadsheets spell them."""

import unicodedata

# English, French, Spanish, Portuguese, German, Italian, Dutch, Polish, Russian and Greek.
_NAMES = (
    "january jan janvier janv enero ene janeiro januar jänner gennaio gen januari stycznia января"
    " ιανουαρίου",
    "february feb février févr fév febrero fevereiro fev februar febbraio februari lutego февраля"
    " φεβρουαρίου",
    "march mar mars marzo março märz maerz mär mrz maart mrt marca марта μαρτίου",
    "april apr avril avr abril abr aprile kwietnia апреля απριλίου",
    "may mai mayo maio maggio mag mei maja мая μαΐου",
    "june jun juin junio junho juni giugno giu czerwca июня ιουνίου",
    "july jul juillet juil julio julho juli luglio lug lipca июля ιουλίου",
    "august aug août agosto ago augustus sierpnia августа αυγούστου",
    "september sep sept septembre septiembre setiembre setembro set settembre września сентября"
    " σεπτεμβρίου",
    "october oct octobre octubre outubro out oktober okt ottobre ott października октября"
    " οκτωβρίου",
    "november nov novembre noviembre novembro listopada ноября νοεμβρίου",
    "december dec décembre diciembre dic dezembro dez dezember dicembre grudnia декабря δεκεμβρίου",
)


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_MONTHS = {_fold(name): month for month, names in enumerate(_NAMES, 1) for name in names.split()}


def month_number(word: str) -> int | None:
    return _MONTHS.get(word.lower()) or _MONTHS.get(_fold(word))
