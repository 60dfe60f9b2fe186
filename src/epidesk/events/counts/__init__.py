"""Numbers of cases and deaths: how each is read, and what speaks for it being the key one."""
