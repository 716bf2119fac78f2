checkpoint choose_words:
    """Take a game's guesses and weighted answers. Later jobs run only if what they read of these changes."""
    input:
        unpack(pm.dictionaries),
    output:
        words="<built>/wordle/{game}/words.parquet",
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        forecast="<built>/wordle/{game}/forecast.parquet",
        rated_words="<built>/wordle/{game}/rated_words.parquet",
        answers=pm.published("<built>/wordle/{game}/answers.parquet"),
        past=pm.published("<built>/wordle/{game}/past_answers.parquet"),
        # The days up to the backtest's last, which may be later than the past ones.
        replayable="<built>/wordle/{game}/replayable.parquet",
    log:
        "<job_logs>/choose_words/{game}.log",
    benchmark:
        "<job_times>/choose_words/{game}.tsv"
    localrule: True
    params:
        length=pm.setting("length"),
        answer_list=pm.setting("answer_list"),
        weights=pm.setting("weights"),
        spelling=pm.setting("spelling"),
        past_answers=pm.setting("past_answers"),
        fetched=pm.setting("fetched"),
        follows_today=pm.setting("follows_today"),
        backtest=pm.setting("backtest"),
        demands=pm.setting("demands"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps choose_words {params} > {log} 2>&1"


rule build_matrix:
    """Store the feedback of every guess against every answer."""
    input:
        words="<built>/wordle/{game}/words.parquet",
    output:
        feedback=pm.published("<built>/wordle/{game}/feedback.parquet"),
    log:
        "<job_logs>/build_matrix/{game}.log",
    benchmark:
        "<job_times>/build_matrix/{game}.tsv"
    resources:
        mem_mb=1000,
    params:
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps build_matrix {params} > {log} 2>&1"


rule rank_entropy:
    """Rank every guess by the entropy of its feedback."""
    input:
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
    output:
        ranking=pm.published("<built>/wordle/{game}/openers_greedy.parquet"),
    log:
        "<job_logs>/rank_entropy/{game}.log",
    benchmark:
        "<job_times>/rank_entropy/{game}.tsv"
    threads: lambda w, input: 1 if pm.cells(input) < 10**8 else 2
    resources:
        mem_mb=1000,
    params:
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps rank_entropy {params} > {log} 2>&1"


rule rank_depth:
    """Measure the depth entropy of a shard of openers."""
    input:
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
    output:
        scores="<built>/wordle/{game}/depth/{shard}.parquet",
    log:
        "<job_logs>/rank_depth/{game}/{shard}.log",
    benchmark:
        "<job_times>/rank_depth/{game}/{shard}.tsv"
    threads: pm.search_threads("depth")
    resources:
        mem_mb=pm.search_memory,
    params:
        openers=pm.openers("depth"),
        mode=pm.setting("mode"),
        steps=pm.setting("depth.steps"),
        memo_mb=pm.untracked("memo_mb"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps rank_depth {params} > {log} 2>&1"


rule rank_openings:
    """Rank fixed openings of two or three words by the entropy of their feedbacks together."""
    input:
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
    output:
        ranking=pm.published("<built>/wordle/{game}/openings.parquet", when="openings"),
    log:
        "<job_logs>/rank_openings/{game}.log",
    benchmark:
        "<job_times>/rank_openings/{game}.tsv"
    threads: 8
    resources:
        mem_mb=lambda w, input: 2 * pm.search_memory(w, input),
    params:
        openings=pm.setting("openings"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps rank_openings {params} > {log} 2>&1"
