rule build_dictionary:
    """Combine a dictionary's sources into words with frequency, provenance and confidence."""
    output:
        words=pm.published("<built>/dictionaries/{dictionary}.parquet"),
    log:
        "<job_logs>/build_dictionary/{dictionary}.log",
    benchmark:
        "<job_times>/build_dictionary/{dictionary}.tsv"
    # Like every rule that reads the user's files: a cluster's nodes may lack them, and the network.
    localrule: True
    params:
        dictionary=pm.setting("dictionary"),
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps build_dictionary {params} > {log} 2>&1"
