# The whole scheduled job: fetch the new answers, forecast today's, prove the best opener, and replay the real days.
# Run it each morning; with --quiet it prints only changes, warnings and errors.
#   puzzlemill run --config examples/daily.yaml

artifacts: artifacts-daily

wordle:
  today:
    preset: nyt
    past_answers:
      # The first run asks for each day since 2021, which takes some minutes. Later ones ask for the new days.
      # With `file: past.csv` as well, only the days that the file lacks are fetched. Replies are kept in feeds/.
      url: https://www.nytimes.com/svc/wordle/v2/{date}.json
      since: 2021-06-19
    depth: {openers: 100}
    simulate:
      greedy: 25
      optimal: {top: 8, also: [adieu, stare, audio, slate, raise, crane, arise, train]}
      best_opener: 10 # proves the best ten of all 14,855
    difficulty: {}
    backtest: {from: 2025-01-01}

# To solve each day's Letter Boxed too:
# letterboxed:
#   today:
#     puzzles:
#       url: https://www.nytimes.com/svc/letter-boxed/v1/{date}.json
#       since: 2026-01-01
