"""Numbers as words. In a listing, "a/b" are spellings of one number."""


def _counted(listing: str, start: int = 1, step: int = 1) -> dict[str, int]:
    return {
        word: start + position * step
        for position, spellings in enumerate(listing.split())
        for word in spellings.split("/")
    }


# The indefinite articles are cues, and stand for 1 only within a longer number or before a noun.
CARDINALS = {
    "en": _counted(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen"
    )
    | _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    "de": _counted("ein/eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf")
    | _counted("sechzehn siebzehn", 16)
    | _counted("zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig", 20, 10),
    "fr": _counted(
        "un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
        "quinze seize"
    )
    | _counted("vingt/vingts trente quarante cinquante soixante septante huitante nonante", 20, 10),
    "es": _counted(
        "uno/un/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce "
        "quince dieciséis diecisiete dieciocho diecinueve veinte veintiuno/veintiún/veintiuna "
        "veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho "
        "veintinueve"
    )
    | _counted("treinta cuarenta cincuenta sesenta setenta ochenta noventa", 30, 10)
    | _counted(
        "cien/ciento doscientos/doscientas trescientos/trescientas cuatrocientos/cuatrocientas "
        "quinientos/quinientas seiscientos/seiscientas setecientos/setecientas "
        "ochocientos/ochocientas novecientos/novecientas",
        100,
        100,
    ),
    "pt": _counted("dois/duas três quatro cinco seis sete oito nove dez", 2),
}

SCALES = {
    "en": {"dozen": 12, "hundred": 100, "thousand": 1000, "lakh": 10**5, "lakhs": 10**5}
    | {"million": 10**6, "mn": 10**6, "crore": 10**7, "billion": 10**9},
    "de": {"dutzend": 12, "hundert": 100, "tausend": 1000}
    | dict.fromkeys(("million", "millionen", "mio"), 10**6),
    "fr": {"cent": 100, "cents": 100, "mille": 1000, "million": 10**6, "millions": 10**6},
    "es": {"docena": 12, "mil": 1000, "millón": 10**6, "millones": 10**6},
    "pt": {"mil": 1000, "milhão": 10**6, "milhões": 10**6},
}

# "Une centaine de cas" is about a hundred.
ROUND_NUMBERS = {
    "dizaine": 10,
    "douzaine": 12,
    "quinzaine": 15,
    "vingtaine": 20,
    "trentaine": 30,
    "cinquantaine": 50,
    "soixantaine": 60,
    "centaine": 100,
    "millier": 1000,
    "veintena": 20,
    "treintena": 30,
    "decena": 10,
    "centenar": 100,
    "millar": 1000,
}

ORDINALS = {
    "en": _counted(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
        "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
    )
    | _counted("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth", 20, 10),
    "de": {
        stem + ending: value
        for stem, value in _counted(
            "erst zweit dritt viert fünft sechst siebt acht neunt zehnt"
        ).items()
        for ending in ("e", "er", "en")
    },
    "fr": _counted(
        "premier/première deuxième/second/seconde troisième quatrième cinquième sixième septième "
        "huitième neuvième dixième"
    ),
    "es": _counted(
        "primer/primero/primera segundo/segunda tercer/tercero/tercera cuarto/cuarta quinto/quinta "
        "sexto/sexta séptimo/séptima octavo/octava noveno/novena décimo/décima"
    ),
    "pt": {},
}

# Before a scale: "half a million".
HALVES = {"half", "halbe", "demi", "medio", "media", "meio"}

JOINERS = {"en": "and", "de": "und", "fr": "et", "es": "y", "pt": "e"}
