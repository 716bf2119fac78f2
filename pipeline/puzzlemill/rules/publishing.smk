# Snakemake deletes a job's outputs before it starts, so no artifact is one. This takes the files that other
# rules mark as `published`, joins those that are shards, swaps them in whole, and leaves a marker.
rule publish:
    """Swap a dictionary, a game or an archive into the artifacts, with its history and manifest entries."""
    input:
        files=pm.to_publish,
    output:
        done="<built>/{kind}/{name}.published",
    log:
        "<job_logs>/publish/{kind}/{name}.log",
    benchmark:
        "<job_times>/publish/{kind}/{name}.tsv"
    wildcard_constraints:
        kind="[a-z]+",
        name="[^/]+",
    localrule: True
    params:
        rules=pm.setting("rules"),
        lineage=pm.lineage,
        destination=pm.destination,
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps publish {params} > {log} 2>&1"


rule write_report:
    """Draw what is published into report.html."""
    input:
        published=pm.markers,
    output:
        done="<built>/report.published",
    log:
        "<job_logs>/write_report.log",
    benchmark:
        "<job_times>/write_report.tsv"
    localrule: True
    threads: 2
    params:
        shown=pm.report,
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps write_report {params} > {log} 2>&1"


rule copy_artifact:
    """Give a user's rule, through `artifact()`, a copy that no later swap disturbs."""
    input:
        published=pm.marker_of_copy,
    output:
        duplicate="<built>/copies/{artifact}/{file}",
    log:
        "<job_logs>/copy_artifact/{artifact}/{file}.log",
    benchmark:
        "<job_times>/copy_artifact/{artifact}/{file}.tsv"
    localrule: True
    params:
        source=pm.source_of_copy,
        files=pm.files,
    shell:
        "{sys.executable:q} -P -m puzzlemill.steps copy_artifact {params} > {log} 2>&1"
