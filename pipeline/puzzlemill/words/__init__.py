"""Word lists in, dictionaries out. The only code that the two games share."""
