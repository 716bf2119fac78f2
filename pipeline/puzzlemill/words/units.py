"""The resolution of a word's confidence, which the dictionary and the Letter Boxed search share."""

# -log(confidence) is a whole number of these, so that products of confidences compare exactly.
DOUBT_UNITS = 10_000
