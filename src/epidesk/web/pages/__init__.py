"""The pages. They only show; changes go through the REST API."""

from epidesk.web.pages import (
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
        incidents,
        topics,
        terms,
        search,
        arguments,
        people,
    )
]
