dictionaries:
  words: {language: eo, sources: [{file: words.txt}]}
wordle:
  kept:
    guesses: words
    length: 4
    past_answers: {file: past.csv, before: 2024-01-03, weight: auto}
    backtest: {}
    depth: {openers: 3}
    openings: {top: 3}
    simulate: {greedy: {top: 2, openings: 1}, lookahead: 1, best_opener: true}
    guarantee: 2
    multi_board: {boards: [2], games: 20}
    reviews: played.txt
letterboxed:
  daily: {puzzles: puzzles.txt, dictionary: words}
