# The official word lists, downloaded once into your cache.
#   puzzlemill run --config examples/nyt.yaml

artifacts: artifacts-nyt

dictionaries:
  nyt_guesses:
    sources:
      - url: https://raw.githubusercontent.com/alex1770/wordle/8fd3f1bdf884ff6757c24ad1227dc561fab7787d/wordlist_nyt20220830_all
        sha256: ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320
        credit: &credit Wordle's lists as collected by Alex Selby (alex1770/wordle, MIT).
  nyt_answers:
    sources:
      - url: https://raw.githubusercontent.com/alex1770/wordle/8fd3f1bdf884ff6757c24ad1227dc561fab7787d/wordlist_nyt20230701_hidden
        sha256: 3e443482b78dee0f6f8de4f74dbb67537db781524279b1d40ca3353c592b03ce
        credit: *credit
  original_guesses:
    sources:
      - url: https://raw.githubusercontent.com/alex1770/wordle/8fd3f1bdf884ff6757c24ad1227dc561fab7787d/wordlist_orig_all
        sha256: fb66d9b47e0dad70e7c6c886cf76a6f453af3aa75003dcfa129c8326938e7c66
        credit: *credit
  original_answers:
    sources:
      - url: https://raw.githubusercontent.com/alex1770/wordle/8fd3f1bdf884ff6757c24ad1227dc561fab7787d/wordlist_orig_hidden
        sha256: f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee
        credit: *credit

wordle:
  # The New York Times' 14,855 guesses, and WordleBot's 3,158 answers of July 2023.
  nyt:
    guesses: nyt_guesses
    answers: nyt_answers
    simulate: {greedy: 100, lookahead: 20, optimal: [tarse]}

  original:
    guesses: original_guesses
    answers: original_answers
    simulate: {greedy: 100, lookahead: 20, optimal: 10} # best_opener: true proves SALET, in minutes

  # Playing without the answer list: any guess may be the answer, and the real ones only keep the score.
  unknown_answers:
    guesses: original_guesses
    weights: frequency
    score_on: original_answers
    max_guesses: 8 # lookahead must fit even the obscurest word in, which six turns make too hard
    simulate: {lookahead: 20}
