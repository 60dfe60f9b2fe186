"""Formats that may hold anything: JSON, tables, XML and subtitles."""
