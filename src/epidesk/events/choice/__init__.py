"""The trained choice of one value among a field's candidates."""
