checkpoint sample_positions:
    """Sample distinct positions from simulated games, and cut them into shards, each named by its content."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
    output:
        shards=directory("<built>/wordle/{game}/position_shards"),
        order="<built>/wordle/{game}/position_shards.txt",
    log:
        "<job_logs>/sample_positions/{game}.log",
    benchmark:
        "<job_times>/sample_positions/{game}.tsv"
    params:
        positions=pm.setting("positions"),
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps sample_positions {params} > {log} 2>&1"


rule label_positions:
    """Find the optimal guess for each position of a shard."""
    input:
        likelihoods="<built>/wordle/{game}/likelihoods.parquet",
        # A shard's name changes with its content, so a new sample alone is no reason to run.
        shards=ancient("<built>/wordle/{game}/position_shards"),
    output:
        labelled="<built>/wordle/{game}/labelled_positions/{shard}.parquet",
    log:
        "<job_logs>/label_positions/{game}/{shard}.log",
    benchmark:
        "<job_times>/label_positions/{game}/{shard}.tsv"
    resources:
        mem_mb=1000,
    params:
        mode=pm.setting("mode"),
        max_guesses=pm.setting("max_guesses"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps label_positions {params} > {log} 2>&1"


# `publish` could join the shards, but Snakemake would not rerun it for a checkpoint that has never run.
rule join_positions:
    """Join the labelled shards in the order of the sample."""
    input:
        labelled=pm.listed("<built>/wordle/{game}/labelled_positions/{shard}.parquet", "sample_positions"),
    output:
        positions=pm.published("<built>/wordle/{game}/positions.parquet", when="positions"),
    log:
        "<job_logs>/join_positions/{game}.log",
    benchmark:
        "<job_times>/join_positions/{game}.tsv"
    params:
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps join_positions {params} > {log} 2>&1"
