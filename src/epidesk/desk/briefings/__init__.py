"""Drafting, editing and issuing briefings."""
