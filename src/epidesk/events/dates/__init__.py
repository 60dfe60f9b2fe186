"""Dates in a report, and what speaks for one being the day that its count holds for."""
