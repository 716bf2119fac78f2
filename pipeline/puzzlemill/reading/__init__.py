"""Reading users' files, in three stages. Where a file is ambiguous, the error names the key that settles it.

1. `files` yields bytes. `document` chooses their format once, and calls that format's reader.
2. `tables`, `word_tables`, `columns` and `records` map what was read to rows and fields.
3. Each kind of content has one validator, in its own package, which checks the fields against the game.
"""
