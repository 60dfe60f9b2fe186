"""Invented sentences for tests of ranking: each is about one subject, amid common words."""

import random

SUBJECTS = {
    "bribery": "bribe kickback payoff envelope cash official favour secret",
    "cooking": "onion butter simmer saucepan garlic recipe flour oven",
    "sailing": "harbour anchor mast rudder tide keel voyage crew",
    "gardening": "compost seedling trowel hedge mulch orchard weeds soil",
    "music": "violin chorus melody rehearsal tempo concert piano encore",
}
COMMON = "the a we they today often then with near before after quite every some our"


def sentence(subject: str, chance: random.Random) -> str:
    words = chance.sample(SUBJECTS[subject].split(), 3) + chance.sample(COMMON.split(), 6)
    chance.shuffle(words)
    return " ".join(words).capitalize() + "."


def invented(count: int, run: int = 1) -> tuple[list[str], list[bool]]:
    """Sentences, and whether each is about bribery. `run` in a row share their subject."""
    chance = random.Random(1)
    subjects = [subject for subject in chance.choices(list(SUBJECTS), k=count) for _ in range(run)]
    subjects = subjects[:count]
    return [sentence(s, chance) for s in subjects], [s == "bribery" for s in subjects]
