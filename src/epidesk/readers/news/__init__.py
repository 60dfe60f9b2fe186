"""Reports and news: text, web pages, feeds, mail, PDF, Word, ProMED and WHO."""
