"""Reaching a server: the one HTTP client, IMAP, and the guard and limits on both."""
