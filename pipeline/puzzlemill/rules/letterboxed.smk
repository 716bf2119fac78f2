checkpoint split_archive:
    """Read an archive and cut it into shards, each named by its content."""
    output:
        shards=directory("<built>/letterboxed/{archive}/shards"),
        order="<built>/letterboxed/{archive}/shards.txt",
    log:
        "<job_logs>/split_archive/{archive}.log",
    benchmark:
        "<job_times>/split_archive/{archive}.tsv"
    localrule: True
    params:
        puzzles=pm.setting("files"),
        fetched=pm.setting("fetched"),
        reading=pm.setting("reading"),
        spelling=pm.setting("spelling"),
        shard_size=pm.setting("shard_size"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps split_archive {params} > {log} 2>&1"


checkpoint learn_words:
    """Correct the dictionary by the game's own word lists, and by allow and block lists."""
    input:
        unpack(pm.dictionaries),
    output:
        vocabulary="<built>/letterboxed/{archive}/vocabulary.parquet",
    log:
        "<job_logs>/learn_words/{archive}.log",
    benchmark:
        "<job_times>/learn_words/{archive}.tsv"
    localrule: True
    params:
        learn_from=pm.setting("learn_from"),
        reading=pm.setting("reading"),
        spelling=pm.setting("spelling"),
        allow=pm.setting("allow"),
        block=pm.setting("block"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps learn_words {params} > {log} 2>&1"


rule solve_shard:
    """Find every fewest-word solution of a shard of puzzles."""
    input:
        # A shard's name changes with its content, so a new split alone is no reason to run.
        shards=ancient("<built>/letterboxed/{archive}/shards"),
        vocabulary=branch(
            lambda w: pm.value(w, "corrects_words"),
            then="<built>/letterboxed/{archive}/vocabulary.parquet",
            otherwise=lambda w: pm.dictionaries(w)["dictionary"],
        ),
    output:
        puzzles=pm.published(
            "<built>/letterboxed/{archive}/puzzles/{shard}.parquet", listed_by="split_archive"
        ),
        solutions=pm.published(
            "<built>/letterboxed/{archive}/solutions/{shard}.parquet", listed_by="split_archive"
        ),
    log:
        "<job_logs>/solve_shard/{archive}/{shard}.log",
    benchmark:
        "<job_times>/solve_shard/{archive}/{shard}.tsv"
    resources:
        mem_mb=1500,
    params:
        solving=pm.setting("solving"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps solve_shard {params} > {log} 2>&1"
