"""The fixed wording of ProMED's posts, in the languages of its networks."""

import re


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.MULTILINE)


_BANNER = (
    r"(?:A ProMED(?:-\w+)? post|Un comunicado de ProMED-mail|Uma mensagem / Una mensaje.{0,30}"
    r"|Une? (?:communiqué|publication) (?:de )?ProMED-mail)"
)
BANNER = _pattern(rf"^[> ]{{0,8}}{_BANNER}\.?(?: <?http\S+)?[ \t]*$")
BANNER_LINE = _pattern(
    rf"{_BANNER}.*|<?https?://(?:www\.)?(?:promedmail|isid)\.org\S*(?: <\S+)?|"
    r"|ProMED(?:-mail)? (?:is a|es un|[eé] um|est un) program.*"
    r"|(?:International Society for|Sociedad(?:e)? Internacional|Société Internationale).{0,80}"
)
COMMUNICATED = _pattern(
    r"^(?:-- ?)?(?:(?:Communicated by|Comunicado por|Communiqué par) ?:|Communicated by$)"
)
SIGNS_OF_ITEM = (COMMUNICATED, _pattern(r"^(?:Source|Fuente|Fonte|Источник) ?:"))

SUBJECT = _pattern(r"^Subject: *(.+)")
PREFIX = _pattern(r"^(?:.{0,30}PRO/[\w/]+> *|(?:(?:Fwd?|Re|WG|AW|TR): *)+)")
PUBLISHED = _pattern(r"^Published(?: Date)?: *(.+)")
ARCHIVE_NUMBER = _pattern(r"^Archive Number: *(\d{8})\.(\d+)")

STARS = _pattern(r"\*{4,}")
NUMBERED = _pattern(r"^(?:\[(?:\d{1,2}[a-z]?|[A-Z])\]|\(\d{1,2}\)(?=$| (?:Источник|Дата)))\s*")
FIELD = _pattern(
    r"(?:[\[(]\d{1,2}[\])] *)?"
    r"(?:(?P<date>Date|Дата|Fecha|Data)|(?P<source>Source|From|Источник|Fuente|Fonte)) ?:"
)
LINK = _pattern(r"<?(https?://[^\s<>]+)>?(?: .{0,80})?")
EDITED = _pattern(r"\[[^\[\]]*\]")
EDITED_END = _pattern(r"edited\]$")
UNDERLINE = _pattern(r"^(?:-{3,}|\*{4,})$")
BYLINE = _pattern(r"^\[Byline[^\[\]]{0,300}\]$")
SIGNATURE = _pattern(r"\b(?:Mods?|Corr|CopyEd|Ed)\.\s?[\w/]{1,10}\.?\s?\]")

SIGN_OFF = _pattern(r"\.{10}[\w/ .]*$")
END_OF_NEWS = _pattern(
    r"\[?(?:See Also|Voir aussi|Ver también|Veja também|Смотрите также)(?: ?:|$)"
    r"|\.{10,}[a-z/ ]+$|\*#{20,}"
)
