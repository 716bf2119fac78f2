# Copy to .github/workflows/ in a clone of this repository, and in the repository's
# Settings > Pages, set the source to GitHub Actions. By default the site is public, even if the repository is private.
name: puzzlemill

on:
  schedule:
    - cron: "10 10 * * *" # in UTC; choose an hour after midnight in the zone below
  workflow_dispatch:

env:
  # Set this to the zone where you play: it decides which day is today, and so which answers may be shown.
  TZ: America/Los_Angeles

concurrency: puzzlemill

jobs:
  run:
    runs-on: ubuntu-latest
    permissions:
      contents: write # to commit the history
    outputs:
      site: ${{ steps.site.outcome }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
          cache: pip
          cache-dependency-path: constraints.txt
      # A cache only saves time, and GitHub may evict it.
      - uses: actions/cache/restore@v6
        with:
          path: |
            artifacts
            .puzzlemill
            .snakemake
            ~/.cache/puzzlemill
          key: puzzlemill-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: puzzlemill-
      - run: make run
      # A stale feed or one failed game fails that step but still publishes, so the remaining steps always run.
      # feeds/ lacks today's answer, unless a backtest asks for it or a URL without {date} serves it.
      - name: Commit what cannot be rebuilt
        if: always()
        run: |
          git config user.name puzzlemill
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          for directory in artifacts/history feeds; do
            if [ -d "$directory" ]; then git add --force "$directory"; fi
          done
          if ! git diff --cached --quiet; then
            git commit --message "Keep the history of $(date +%F)"
            git pull --rebase --autostash
            git push
          fi
      - uses: actions/cache/save@v6
        if: always()
        with:
          path: |
            artifacts
            .puzzlemill
            .snakemake
            ~/.cache/puzzlemill
          key: puzzlemill-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: artifacts
          path: artifacts
      - name: Assemble the site
        if: ${{ !cancelled() && hashFiles('artifacts/report.html') != '' }}
        id: assemble
        run: |
          mkdir _site
          cp artifacts/report.html _site/index.html
          cp artifacts/summary.json _site/
      - uses: actions/upload-pages-artifact@v5
        if: ${{ !cancelled() && steps.assemble.outcome == 'success' }}
        id: site
        with:
          path: _site

  deploy:
    needs: run
    if: ${{ !cancelled() && needs.run.outputs.site == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
