"""A text as words, each with a key that is the same however the word is spelt or inflected."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, compress, count, pairwise

from epidesk.events.memo import Memo

# Combining accents and soft hyphens lie inside a word.
_WORD = re.compile(r"([^\W_]+(?:[\u0300-\u036f\u00ad]+[^\W_]*)*)")
# Without those and underscores, this gives the same words in half the time.
_PLAIN_WORD = re.compile(r"(\w+)")
_NOT_PLAIN = re.compile("[_\u0300-\u036f\u00ad]")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "e", "œ": "e", "þ": "th", "ħ": "h"}
    | dict.fromkeys("\u00adʻʼʾʿ")
)
_GERMAN_ADJECTIVE = re.compile(r"(?<=..(?:isch|lich|nigt))e[nrsm]$")
_RUSSIAN_IYA = re.compile(r"(?<=..)и(?:[яию]|еи)$")
_RUSSIAN_ENDING = re.compile(r"(?:[ое]го|[аеиоыя]м|[аиыя]х|[ео]в|[аеиоуыьюя])$")
# Stemming would merge measles (корь) with Korea and with cows, and Mali with "small".
_RUSSIAN_IRREGULAR = {
    form: forms.split()[0]
    for forms in (
        "корь кори корью",
        "корея кореи корее корею корееи",
        "египет египта египте египту египтом",
        "мали",
        "того",
    )
    for form in forms.split()
}
_LONGEST_WORD = 60
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]*\s|\n\s*\n")
_ABBREVIATIONS = frozenset({"st", "dr", "mr", "mrs", "ms", "no", "vs", "prof", "mt", "spp", "sp"})


def _word_key(word: str) -> str:
    """Lower case, without accents, British "ae" and "oe", or Russian and German case endings."""
    key = word.casefold()
    if len(key) > _LONGEST_WORD:
        return key
    if not key.isascii():
        letters = unicodedata.normalize("NFKD", key.translate(_PLAIN_LETTERS))
        key = "".join(letter for letter in letters if not unicodedata.combining(letter))
        if "а" <= key[:1] <= "я":
            return _russian_stem(key)
    if len(key) > 6:
        key = _GERMAN_ADJECTIVE.sub("e", key.replace("ae", "e").replace("oe", "e"))
    return key


word_key = Memo(_word_key).__getitem__


def _russian_stem(key: str) -> str:
    if key in _RUSSIAN_IRREGULAR:
        return _RUSSIAN_IRREGULAR[key]
    if ending := _RUSSIAN_IYA.search(key):
        return key[: ending.start()] + "ия"  # Нигерия is not Нигер.
    # Repeated, so that Вьетнам and Вьетнаме end up the same.
    while ending := _RUSSIAN_ENDING.search(key, 3):
        key = key[: ending.start()]
    return key


def name_key(name: str) -> str:
    return " ".join(map(word_key, _WORD.findall(name)))


def word_set(words: str) -> frozenset[str]:
    """The keys of a word list that is written as running text."""
    return frozenset(map(word_key, _WORD.findall(words)))


def positions(words: Iterable[str], wanted: Container[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, words))


class Words:
    """Parallel lists over a text's words. `gaps[i]` stands before word i; there is one more."""

    def __init__(self, text: str) -> None:
        pieces = (_WORD if _NOT_PLAIN.search(text) else _PLAIN_WORD).split(text)
        offsets = list(accumulate(map(len, pieces)))
        self.text = text
        self.gaps: list[str] = pieces[0::2]
        self.written: list[str] = pieces[1::2]
        self.keys = list(map(word_key, self.written))
        self.starts = offsets[0:-1:2]
        self.ends = offsets[1::2]

    def __len__(self) -> int:
        return len(self.keys)

    def key(self, index: int) -> str:
        return self.keys[index] if 0 <= index < len(self.keys) else ""

    def index_at(self, offset: int) -> int:
        """The first word that starts at or after a character offset."""
        return bisect_left(self.starts, offset)

    @cached_property
    def sentence_starts(self) -> list[int]:
        """Rough sentences, enough to bound a search for cue words. Lines end one if capitalised."""
        marks = {gap for gap in set(self.gaps) if "\n" in gap or _SENTENCE_END.search(gap)}
        ends = positions(self.gaps[:-1], marks)
        return [0] + [at for at in ends if at and self._starts_sentence(at, self.gaps[at])]

    @cached_property
    def _sentence_of_word(self) -> list[range]:
        sentences: list[range] = []
        for start, stop in pairwise([*self.sentence_starts, len(self)]):
            sentences += [range(start, stop)] * (stop - start)
        return sentences

    def _starts_sentence(self, index: int, gap: str) -> bool:
        before, word = self.keys[index - 1], self.written[index]
        if "\n" in gap:
            return not word[0].islower() or bool(_SENTENCE_END.search(gap))
        if gap.startswith(".") and (len(before) == 1 or before in _ABBREVIATIONS):
            return word in ("The", "This", "In", "On", "It")
        return not word[0].islower()

    def sentence_number(self, index: int) -> int:
        return bisect_right(self.sentence_starts, index) - 1

    def sentence(self, index: int) -> range:
        """The words of the sentence that holds word `index`."""
        return self._sentence_of_word[index]

    def before(self, index: int, most: int) -> list[str]:
        """The keys of up to `most` words before word `index`, within its sentence."""
        return self.keys[max(index - most, self.sentence(index).start) : index]

    def after(self, stop: int, most: int) -> list[str]:
        """The keys of up to `most` words from `stop` on, within the preceding word's sentence."""
        return self.keys[stop : min(stop + most, self.sentence(stop - 1).stop)]
