checkpoint split_log:
    """Read a log of played games, and cut them into shards, each named by its content."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        simulations="<built>/wordle/{game}/simulations.parquet",
    output:
        logged="<built>/wordle/{game}/logged.parquet",
        shards=directory("<built>/wordle/{game}/log_shards"),
        order="<built>/wordle/{game}/log_shards.txt",
    log:
        "<job_logs>/split_log/{game}.log",
    benchmark:
        "<job_times>/split_log/{game}.tsv"
    localrule: True
    params:
        reviews=pm.setting("reviews"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        spelling=pm.setting("spelling"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps split_log {params} > {log} 2>&1"


rule review_shard:
    """Judge a shard's games turn by turn. Past answers stay possible, so that old figures stay too."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        # A shard's name changes with its content, so a new split alone is no reason to run.
        shards=ancient("<built>/wordle/{game}/log_shards"),
    output:
        reviewed="<built>/wordle/{game}/reviewed/{shard}.parquet",
    log:
        "<job_logs>/review_shard/{game}/{shard}.log",
    benchmark:
        "<job_times>/review_shard/{game}/{shard}.tsv"
    resources:
        mem_mb=1000,
    params:
        max_guesses=pm.setting("max_guesses"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps review_shard {params} > {log} 2>&1"


rule tabulate_reviews:
    """Give each logged game its turns, and sum them up by game and by player."""
    input:
        logged="<built>/wordle/{game}/logged.parquet",
        reviewed=pm.listed("<built>/wordle/{game}/reviewed/{shard}.parquet", "split_log"),
    output:
        turns=pm.published("<built>/wordle/{game}/reviews.parquet", when="reviews"),
        games=pm.published("<built>/wordle/{game}/played_games.parquet", when="reviews"),
        players=pm.published("<built>/wordle/{game}/players.parquet", when="reviews"),
    log:
        "<job_logs>/tabulate_reviews/{game}.log",
    benchmark:
        "<job_times>/tabulate_reviews/{game}.tsv"
    params:
        max_guesses=pm.setting("max_guesses"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps tabulate_reviews {params} > {log} 2>&1"
