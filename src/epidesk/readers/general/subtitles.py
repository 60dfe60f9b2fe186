"""Subtitles: SRT and WebVTT."""

import html
import re
from collections.abc import Iterator
from itertools import zip_longest

from epidesk.readers import limits
from epidesk.readers.general.transcripts import Passage, transcript
from epidesk.readers.incoming import Incoming, Results
from epidesk.readers.typography import squeezed

_TIME = r"(?:(\d{1,3}):)?(\d\d?):(\d\d?)(?:[,.:](\d{1,3}))?"
_TIMING = re.compile(rf"^[ \t]*{_TIME} *--?> *{_TIME}.*", re.MULTILINE)
_STYLING = re.compile(r"</?[A-Za-z][^<>]{0,200}>|<\d[\d:.]{4,12}>|\{\\[^{}]{0,100}\}")
_VOICE = re.compile(r"<v[. ][^<>]{0,200}>")
# Automatic captions have no full stops; a silence this long, in seconds, ends a paragraph.
_PAUSE = 3


def read(incoming: Incoming) -> Results:
    yield transcript(incoming, "subtitles", _cues(incoming.text(limits.RECORD_BYTES)))


def _cues(text: str) -> Iterator[Passage]:
    is_vtt = text.lstrip().startswith("WEBVTT")
    last_end, last_line, last_voice = 0, "", ""
    timings = list(_TIMING.finditer(text))
    for timing, following in zip_longest(timings, timings[1:]):
        payload = text[timing.end() : following.start() if following else None]
        lines = _lines(payload, is_vtt, has_following=following is not None)
        start, end = _seconds(timing, 1), _seconds(timing, 5)
        voice = match[0] if (match := _VOICE.search(payload)) else last_voice
        # Rolling captions repeat the line before at the top of each cue.
        is_rolling = is_vtt and lines[:1] == [last_line] and start <= last_end
        yield Passage(
            position=f"{start // 3600:02}:{start // 60 % 60:02}:{start % 60:02}",
            text=" ".join(lines[is_rolling:]),
            runs_on=start - last_end < _PAUSE and voice == last_voice,
        )
        last_end, last_line, last_voice = end, lines[-1] if lines else last_line, voice


def _lines(payload: str, is_vtt: bool, has_following: bool) -> list[str]:
    """A cue's words, without the number or name of the next cue."""
    if is_vtt:
        payload = payload.split("\n\n")[0]
    lines = payload.strip().split("\n")
    if has_following and not is_vtt and lines[-1].strip().isdecimal():
        lines.pop()
    plain = (squeezed(html.unescape(_STYLING.sub("", line))) for line in lines)
    return [line for line in plain if line]


def _seconds(timing: re.Match[str], first_group: int) -> int:
    hours, minutes, seconds = (int(timing[first_group + offset] or 0) for offset in range(3))
    return (hours * 60 + minutes) * 60 + seconds
