# French Wordle from Debian's wfrench (apt install wfrench), with accents folded.
#   puzzlemill run --config examples/french.yaml

artifacts: artifacts-french

dictionaries:
  french: &french
    language: fr
    accents: fold
    sources: [{file: /usr/share/dict/french, credit: "Words from Debian's wfrench (GPL 2 or later)."}]
  french_answers:
    <<: *french
    inflected: drop
    proper_names: drop
    offensive: drop

wordle:
  french:
    guesses: french
    answers: {dictionary: french_answers, top: 1000}
    simulate:
      greedy: {top: 5, also: &openers [TARIE, RAIES, TAIRE, AIRES, TARES, TIARE, RAINE, TIRES, CARIE]}

  # With rarer words too.
  french_wide:
    guesses: french
    answers: {dictionary: french_answers, top: 1500}
    simulate:
      greedy: *openers
