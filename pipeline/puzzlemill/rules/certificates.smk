from puzzlemill.wordle.settings import STRATEGIES


rule certify_verdict:
    """Write the certificate of the verdict. The job fails unless the checker accepts it."""
    input:
        words="<built>/wordle/{game}/words.parquet",
        answers="<built>/wordle/{game}/answers.parquet",
        entropy="<built>/wordle/{game}/openers_greedy.parquet",
        played=pm.shards(*STRATEGIES, table="simulations"),
        proof=pm.shards("proof"),
    output:
        certificate=pm.published("<built>/wordle/{game}/certificate.parquet", when="certificate"),
    log:
        "<job_logs>/certify_verdict/{game}.log",
    benchmark:
        "<job_times>/certify_verdict/{game}.tsv"
    threads: 8
    resources:
        mem_mb=pm.search_memory,
    params:
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        memo_mb=pm.untracked("memo_mb"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps certify_verdict {params} > {log} 2>&1"
