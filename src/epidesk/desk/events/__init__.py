"""The events on a desk: reading them, correcting them, listing them."""
