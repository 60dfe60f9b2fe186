"""Reports on many outbreaks: their sections, and their tables with a row for each outbreak."""
