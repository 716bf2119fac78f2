"""What a result was made from, and how that differs between two results.

Provenance has four parts, each a flat mapping: `inputs` (file hashes), `settings`, `versions` and `code`.
"""

import json
from typing import Any

Provenance = dict[str, dict[str, Any]]
PARTS = ("inputs", "settings", "versions", "code")


def flatten(value: Any, prefix: str = "") -> dict[str, Any]:
    """Nested settings by dotted name, without those that are null."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {} if value is None else {prefix: value}
    nested = (flatten(inner, f"{prefix}.{key}" if prefix else str(key)) for key, inner in value.items())
    return {name: leaf for part in nested for name, leaf in part.items()}


def _describe(part: str, name: str, before: Any, after: Any) -> str:
    if part == "inputs":
        return f"input {name} " + (
            "appeared" if before is None else "is gone" if after is None else "changed"
        )
    if part == "code":
        return f"the code of {name} changed"
    old, new = (json.dumps(value, ensure_ascii=False)[:60] for value in (before, after))
    return f"{'setting' if part == 'settings' else 'the version of'} {name} changed from {old} to {new}"


def differences(before: Provenance, after: Provenance) -> list[str]:
    """A package or a step that only one of them used is no cause, but follows from one.

    Where the code changed, the same goes for a setting, as releases add and rename those of their steps."""
    code = after.get("code", {})
    is_upgrade = any(code.get(step, digest) != digest for step, digest in before.get("code", {}).items())
    found, shared_only = [], ("versions", "code", *["settings"] * is_upgrade)
    for part in PARTS:
        old, new = before.get(part, {}), after.get(part, {})
        names = old.keys() & new.keys() if part in shared_only else old.keys() | new.keys()
        found += [
            _describe(part, n, old.get(n), new.get(n)) for n in sorted(names) if old.get(n) != new.get(n)
        ]
    return found
