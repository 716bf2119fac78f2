# Any config may use these by name, or define its own in their place. One is built only where it is used.
dictionaries:
  # Wordle's lists come from Python packages alone, so they are the same on every machine.
  wordle_guesses: # the 14,855 words that the New York Times accepts
    sources: [{packaged: wordle_guesses}]
  wordle_answers: # the original game's 2,315 answers
    sources: [{packaged: wordle_answers}]
  english_guesses:
    sources: [{packaged: hunspell}]
  english_answers:
    sources: [{packaged: hunspell_polite}]
    inflected: drop # no plurals or past tenses
  english_fair_answers: # no names and no known obscenities either
    sources: [{packaged: hunspell_polite}]
    inflected: drop
    proper_names: drop
    offensive: drop

  # For Letter Boxed: as many words as can be had, each with the probability that the game accepts it.
  english:
    sources:
      - wordfreq: {}
      - packaged: hunspell
      - packaged: pyspellchecker
      - packaged: web2
      - {file: /usr/share/dict/words, optional: true}
      - {file: /usr/share/dict/american-english-large, optional: true}
      - {file: /usr/share/dict/american-english-huge, optional: true}
  wordfreq_english:
    sources:
      - wordfreq: {top: 200000, min_zipf: 1.8}
