from puzzlemill.wordle.settings import STRATEGIES


rule play_openers:
    """Play every answer with a strategy, for a shard of openers."""
    input:
        unpack(pm.earlier_rankings("{strategy}")),
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
    output:
        simulations="<built>/wordle/{game}/{strategy}/{shard}.simulations.parquet",
        trees="<built>/wordle/{game}/{strategy}/{shard}.trees.parquet",
    log:
        "<job_logs>/play_openers/{game}/{strategy}/{shard}.log",
    benchmark:
        "<job_times>/play_openers/{game}/{strategy}/{shard}.tsv"
    wildcard_constraints:
        strategy="|".join(STRATEGIES),
    threads: pm.search_threads("{strategy}")
    resources:
        mem_mb=pm.search_memory,
    params:
        openers=pm.openers("{strategy}"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        strategy=pm.strategy_settings,
        memo_mb=pm.untracked("memo_mb"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps play_{wildcards.strategy} {params} > {log} 2>&1"


rule bound_openers:
    """Show that each opener of a shard is no better than the best, or find one that is."""
    input:
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
    output:
        bounds="<built>/wordle/{game}/proof/{shard}.parquet",
    log:
        "<job_logs>/bound_openers/{game}/{shard}.log",
    benchmark:
        "<job_times>/bound_openers/{game}/{shard}.tsv"
    threads: pm.search_threads("proof")
    resources:
        mem_mb=pm.search_memory,
    params:
        openers=pm.openers("proof"),
        best_opener=pm.setting("simulate.best_opener"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        memo_mb=pm.untracked("memo_mb"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps bound_openers {params} > {log} 2>&1"


rule guarantee_openers:
    """Decide whether each opener of a shard wins every game in time, and in how few turns."""
    input:
        unpack(pm.earlier_rankings("guarantee")),
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
    output:
        guarantees="<built>/wordle/{game}/guarantee/{shard}.guarantees.parquet",
        trees="<built>/wordle/{game}/guarantee/{shard}.trees.parquet",
    log:
        "<job_logs>/guarantee_openers/{game}/{shard}.log",
    benchmark:
        "<job_times>/guarantee_openers/{game}/{shard}.tsv"
    threads: pm.search_threads("guarantee")
    resources:
        mem_mb=pm.search_memory,
    params:
        openers=pm.openers("guarantee"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        effort=pm.setting("guarantee.effort"),
        extra_effort=pm.setting("guarantee.extra_effort"),
        keep=pm.setting("guarantee.keep"),
        memo_mb=pm.untracked("memo_mb"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps guarantee_openers {params} > {log} 2>&1"


rule tabulate_game:
    """Merge and rank the shards, check and compare the stages, and give the verdict."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        forecast="<built>/wordle/{game}/forecast.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
        depth=pm.shards("depth"),
        played=pm.shards(*STRATEGIES, table="simulations"),
        shard_trees=pm.shards(*STRATEGIES, "guarantee", table="trees"),
        guaranteed=pm.shards("guarantee", table="guarantees"),
        certificate=pm.include_if("certificate", "<built>/wordle/{game}/certificate.parquet"),
        proof=pm.shards("proof"),
    output:
        recommendation=pm.published("<built>/wordle/{game}/recommendation.parquet"),
        openers_depth=pm.published("<built>/wordle/{game}/openers_depth.parquet"),
        simulations=pm.published("<built>/wordle/{game}/simulations.parquet"),
        trees=pm.published("<built>/wordle/{game}/trees.parquet"),
        games=pm.published("<built>/wordle/{game}/games.parquet"),
        comparison=pm.published("<built>/wordle/{game}/comparison.parquet"),
        best_opener=pm.published("<built>/wordle/{game}/best_opener.parquet"),
        guarantees=pm.published("<built>/wordle/{game}/guarantees.parquet"),
        tree_texts=directory(pm.published("<built>/wordle/{game}/trees")),
    log:
        "<job_logs>/tabulate_game/{game}.log",
    benchmark:
        "<job_times>/tabulate_game/{game}.tsv"
    resources:
        mem_mb=1000,
    params:
        keep=pm.setting("simulate.keep"),
        keep_guarantees=pm.setting("guarantee.keep", name="keep_guarantees", default=0),
        named=pm.setting("named"),
        rank_count=pm.setting("simulate.best_opener", name="rank_count"),
        mode=pm.setting("mode"),
        boards=pm.setting("multi_board.boards"),
        max_guesses=pm.setting("max_guesses"),
        spelling=pm.setting("spelling"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps tabulate_game {params} > {log} 2>&1"


rule replay_days:
    """Play each real day with what was known that morning. Days already played are remembered."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        days="<built>/wordle/{game}/replayable.parquet",
    output:
        backtest=pm.published("<built>/wordle/{game}/backtest.parquet", when="backtest"),
    log:
        "<job_logs>/replay_days/{game}.log",
    benchmark:
        "<job_times>/replay_days/{game}.tsv"
    threads: 4
    resources:
        mem_mb=1500,
    params:
        first=pm.setting("backtest.first"),
        opener=pm.setting("backtest.opener"),
        weight=pm.setting("past_answers.weight"),
        plausible=pm.setting("answer_list.plausible"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        spelling=pm.setting("spelling"),
        remembered=pm.untracked("remembered"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps replay_days {params} > {log} 2>&1"
