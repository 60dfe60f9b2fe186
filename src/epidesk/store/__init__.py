"""The SQLite file of a desk: its schema and every query. No other package writes SQL."""
