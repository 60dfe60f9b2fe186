"""Words and numerals of several languages, reduced to cues that are the same in all of them."""
