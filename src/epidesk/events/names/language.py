"""A cheap guess at a text's language, from its commonest words."""

from collections import Counter

from epidesk.events.names.words import Words, word_set

LANGUAGES = ("en", "de", "fr", "es", "pt", "ru")

_COMMON_WORDS = {
    "en": word_set(
        "the of and to with from for has have were is are been that by at on after cases outbreak "
        "deaths reported disease health fever confirmed new dies says"
    ),
    "de": word_set(
        "der das und von mit im ist sind wurde wurden nach bei auf dem den ein eine einem einer "
        "nicht aus zu zum zur für sich Fälle Fällen Ausbruch Tote gemeldet bestätigt erkrankt "
        "Todesfälle Menschen neue breitet seit Deutschland Erkrankungen meldet gestorben"
    ),
    "fr": word_set(
        "le les du et au aux une dans est sont été pour par sur cas décès épidémie avec depuis "
        "fièvre santé morts nouveaux selon ont flambée foyer chez "
        "homme femme ans personnes enfants décédé"
    ),
    "es": word_set(
        "el los las del y con una han fue brote muertes fallecidos salud fiebre según nuevos "
        "enfermedad hay hasta muertos muere al contagios "
        "hombre mujer años murió personas niños sanidad más ha España sin sus pero ayer suma"
    ),
    "pt": word_set(
        "em da dos uma um com não foram foi são surto mortes óbitos saúde febre doença novos "
        "pelo pela na ao até tem homem mulher morreu pessoas crianças"
    ),
}
# These count for less, as they only narrow the choice.
_SHARED_WORDS = {
    "en": word_set("in an was die"),
    "de": word_set("in an die des"),
    "fr": word_set("de la en des un que"),
    "es": word_set("de la en un que por caso casos para se confirma confirmado confirmados"),
    "pt": word_set("de que por caso casos para se no do confirma confirmado confirmados"),
}
_IN_NAMES = word_set("el los las la le les del de du des do dos da al y von der den na santé")
_SAMPLE_WORDS = 150


def guess_language(*texts: Words) -> str:
    """One of LANGUAGES; English where nothing speaks for another."""
    # "Los Angeles" makes no text Spanish, so such words count only without their capital.
    keys = Counter(
        key
        for words in texts
        for at, (word, key) in enumerate(
            zip(words.written[:_SAMPLE_WORDS], words.keys, strict=False)
        )
        if not (at and key in _IN_NAMES and word[0].isupper())
    )
    if 3 * sum(count for key, count in keys.items() if "а" <= key[:1] <= "я") > keys.total():
        return "ru"
    return max(
        _COMMON_WORDS,
        key=lambda language: (
            3 * sum(keys[key] for key in _COMMON_WORDS[language] & keys.keys())
            + sum(keys[key] for key in _SHARED_WORDS[language] & keys.keys())
        ),
    )
