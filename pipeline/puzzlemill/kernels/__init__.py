"""Compiling hot loops, caching them, and running them in threads."""
