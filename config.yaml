# puzzlemill builds what this file names, and nothing else. Paths start at this file's folder.

artifacts: artifacts

# Word lists of your own. These are there already: wordle_guesses, wordle_answers, english_guesses,
# english_answers, english_fair_answers, english and wordfreq_english.
# dictionaries:
#   mine: {sources: [{file: words.txt}]}

wordle:
  english:
    preset: nyt # the New York Times' guesses, and answers weighted by how likely its editor is to pick them
    # Or other words: guesses: english_guesses, answers: {dictionary: english_fair_answers, top: 3000}
    # past_answers: {file: past.csv} # saves about 0.4 guesses a game
    length: 5
    mode: normal # normal | hard | strict
    max_guesses: 6
    # weights: uniform # uniform | frequency | counts | nyt
    # Quick estimates, which choose the openers to prove.
    # Openers are a number, a list of words, all, or {top: 10, also: [adieu]}.
    depth: {steps: 2, openers: 100} # null: off
    simulate:
      greedy: 25
      # The best play from the leading openers, and from those that people use most.
      optimal: {top: 8, also: [adieu, stare, audio, slate, raise, crane, arise, train]}
      # best_opener: true # proves the best of all 14,855; a number proves the best so many
    difficulty: {} # how hard each answer is for people

letterboxed:
  examples:
    puzzles: examples/puzzles.txt # a file, a folder, or a list of them
    dictionary: english
    learn_from: [] # archives whose word lists show what the game accepts
    max_words: 3
