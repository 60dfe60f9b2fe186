"""The REST API. The pages make every change through it."""

from epidesk.web.api import (
    alerts,
    arguments,
    briefings,
    collecting,
    decisions,
    documents,
    events,
    incidents,
    outbreaks,
    people,
    search,
    terms,
    topics,
)

ROUTERS = [
    module.router
    for module in (
        events,
        documents,
        collecting,
        decisions,
        outbreaks,
        briefings,
        alerts,
        incidents,
        topics,
        terms,
        search,
        arguments,
        people,
    )
]
