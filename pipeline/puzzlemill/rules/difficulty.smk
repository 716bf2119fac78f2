rule rate_answers:
    """Let modelled people play every answer, past ones included."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        rated_words="<built>/wordle/{game}/rated_words.parquet",
    output:
        difficulty=pm.published("<built>/wordle/{game}/difficulty.parquet", when="difficulty"),
    log:
        "<job_logs>/rate_answers/{game}.log",
    benchmark:
        "<job_times>/rate_answers/{game}.tsv"
    params:
        players=pm.setting("difficulty.players"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        spelling=pm.setting("spelling"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps rate_answers {params} > {log} 2>&1"
