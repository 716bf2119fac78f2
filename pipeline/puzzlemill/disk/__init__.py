"""Where files are, their hashes, and writing them whole."""
