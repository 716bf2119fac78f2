"""The compiled search over sets of answers, behind depth entropy and every strategy."""
