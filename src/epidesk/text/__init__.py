"""Sentences, tokens and word vectors."""
