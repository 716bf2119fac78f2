"""Content hashes of files, values and the package's own code. Nothing here looks at a file's time."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
lazy import ast

from puzzlemill.disk.locations import PACKAGE, cache_entry
from puzzlemill.disk.paths import find_paths, is_file, list_directory

# Parsing each module whole would add a third of a second to every command. A test holds the two equal.
_IMPORT = re.compile(r"^ *(?:lazy +)?(?:from (\.*)([\w.]*) +)?import +(\([^)]*\)|.*)", re.MULTILINE)
_NOT_A_NAME = re.compile(r"#.*|\sas\s+\w+")
# These modules hold the manual's words for columns and settings.
_DESCRIBED = ("schemas.py", "settings.py")


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_value(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


@cache
def _source_of(module: str) -> Path | None:
    """The package's root is left out: it only lists the public names."""
    root, *parts = module.split(".")
    if root != "puzzlemill" or not parts:
        return None
    path = PACKAGE.joinpath(*parts)
    return next(filter(is_file, (path / "__init__.py", path.with_suffix(".py"))), None)


def imports_in(source: str, package: str) -> set[str]:
    """Every dotted name that a module of this package imports, and the packages above each."""
    found: set[str] = set()
    for dots, origin, names in _IMPORT.findall(source):
        start = package.rsplit(".", len(dots) - 1)[0] if dots else ""
        for name in re.findall(r"[\w.]+|\*", _NOT_A_NAME.sub("", names)):
            parts = ".".join(filter(None, (start, origin, name))).split(".")
            found.update(".".join(parts[:end]) for end in range(1, len(parts) + 1))
    return found


def schema_modules(package: str = ".") -> list[str]:
    """Those that declare tables, the outermost first."""
    files = sorted(find_paths(PACKAGE / package, "**/schemas.py"), key=lambda file: (len(file.parts), file))
    return [".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in files]


@cache
def _direct_imports(module: str) -> set[str]:
    if not (source := _source_of(module)):
        return set()
    named = imports_in(source.read_text("utf-8"), ".".join(source.relative_to(PACKAGE.parent).parts[:-1]))
    return named.union(schema_modules()) if f"{__name__}.schema_modules" in named else named


@cache
def imports_of(module: str) -> frozenset[str]:
    """A module, and every name that it imports directly or through the package's other modules."""
    found, queue = {module}, [module]
    while queue:
        fresh = _direct_imports(queue.pop()) - found
        found |= fresh
        queue += fresh
    return frozenset(found)


def _without_descriptions(source: Path) -> str:
    """Docstrings go, and in schemas what a table's row is and the second of each (type, meaning)."""
    tree, has_tables = ast.parse(source.read_bytes()), source.name == "schemas.py"
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str())):
                node.value = ast.Constant("")
            case ast.Call(ast.Name("Table"), [_, _, *_] as parts) | ast.Tuple(
                [ast.Attribute() | ast.Call() | ast.Name(), ast.Constant(str()) | ast.BinOp()] as parts
            ) if has_tables:
                parts[1] = ast.Constant("")
    return ast.dump(tree)


@cache
def _hash_module(source: Path) -> list[str]:
    """A module's assets, such as page.css beside page.py, count as part of it."""
    if source.name in _DESCRIBED:
        return [hash_value(_without_descriptions(source))]
    return [hash_file(path) for path in list_directory(source.parent, f"{source.stem}.*")]


@cache
def hash_code(module: str) -> str:
    """Changes when the module, or any of the package's modules that it depends on, changes."""
    sources = {name: _source_of(name) for name in imports_of(module)}
    return hash_value({name: _hash_module(path) for name, path in sources.items() if path})


@cache
def kernel_folder(module: str) -> Path:
    """numba's cache notices edits to a function's own file only, so the name covers its callees too."""
    return cache_entry("kernels", hash_code(module))
