rule play_boards:
    """Play sampled games on several boards at once, for a shard of openers."""
    input:
        unpack(pm.earlier_rankings("multi_board")),
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
    output:
        results=pm.published("<built>/wordle/{game}/multi_board/{shard}.parquet", when="multi_board"),
    log:
        "<job_logs>/play_boards/{game}/{shard}.log",
    benchmark:
        "<job_times>/play_boards/{game}/{shard}.tsv"
    threads: 2
    resources:
        mem_mb=pm.search_memory,
    params:
        openers=pm.openers("multi_board"),
        mode=pm.setting("mode"),
        boards=pm.setting("multi_board.boards"),
        games=pm.setting("multi_board.games"),
        seed=pm.setting("multi_board.seed"),
        memo_mb=pm.untracked("memo_mb"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps play_boards {params} > {log} 2>&1"
