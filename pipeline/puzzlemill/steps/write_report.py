import datetime

from puzzlemill.contract.settings import ConfigPath
from puzzlemill.disk.atomic import save
from puzzlemill.disk.hashes import hash_file
from puzzlemill.disk.paths import path_exists
from puzzlemill.report.page import render_report
from puzzlemill.steps.step import Inputs, Output, Step
from puzzlemill.store.history import stored_snapshot
from puzzlemill.store.manifest import MANIFEST, editing, in_the_way
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.snapshot_paths import snapshots
from puzzlemill.store.summary import write_summary
from puzzlemill.store.targets import DICTIONARY, REPORT

# Identifies a report of any release where the manifest is lost. A verdict may precede it in the title.
_TITLE = b"puzzlemill report</title>"


class WriteReport(Step):
    # Not read: the page shows the artifacts, where a failed target is as it was.
    published: Inputs = ()
    done: Output
    shown: list[str]
    artifacts: ConfigPath
    work: ConfigPath

    def run(self) -> None:
        page = self.artifacts / REPORT
        with editing(self.artifacts, self.work) as manifest:
            if (
                path_exists(page, follow_symlinks=False)
                and REPORT not in manifest.artifacts
                and _TITLE not in page.read_bytes()
            ):
                raise in_the_way(page)
            shown, provenance = (
                list(filter(manifest.is_intact, self.shown)),
                manifest.report_provenance(self.shown),
            )
            # A damaged target is left out, so the page is due again once that is restored.
            for target in {*self.shown} - {*shown}:
                provenance["inputs"].pop(target, None)
            # The page follows each snapshot's content, so this stays true without a run reading them all.
            damaged = [path.name for path in snapshots(self.artifacts) if stored_snapshot(path) is None]
            manifest.targets[REPORT] = {"made_from": provenance, "damaged_snapshots": damaged}
            write_summary(manifest)
            pinned = Pinned(self.artifacts, shown, manifest)
            hidden = {str(t) for t in manifest.published if t.kind is not DICTIONARY} - {*self.shown}
            diagnostics = [each for each in manifest.get_diagnostics() if each.target not in hidden]
            save(page, render_report(pinned, shown, diagnostics).encode())
            built_at = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
            entry = {"target": REPORT, "sha256": hash_file(page), "rows": None, "built_at": built_at}
            manifest.artifacts[REPORT] = entry | provenance
        self.done.write_text(hash_file(self.artifacts / MANIFEST))
