"""Where the package, its shipped files and the user's cache are."""

import os
import time
from contextlib import suppress
from pathlib import Path
lazy import shutil

lazy import platformdirs

from puzzlemill.disk.paths import is_directory, list_directory, path_exists

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries copies of the checkout's top-level files.
SHIPPED = PACKAGE / "shipped" if is_directory(PACKAGE / "shipped") else PACKAGE.parents[1]
SNAKEFILE = SHIPPED / "Snakefile"
DEFAULT_CONFIG = SHIPPED / "config.yaml"
_IDLE_DAYS = 30


def user_cache() -> Path:
    return Path(os.environ.get("PUZZLEMILL_CACHE") or platformdirs.user_cache_path("puzzlemill")).absolute()


def cache_entry(kind: str, name: str) -> Path:
    """A folder in the user's cache, marked as used. Making a new one removes the idle ones of its kind."""
    folder = user_cache() / kind / name
    with suppress(OSError):
        if is_directory(folder):
            os.utime(folder)
            return folder
        folder.mkdir(parents=True, exist_ok=True)
        # Ours are named by a hash. The folder may hold a user's own too.
        for entry in list_directory(folder.parent, "[0-9a-f]" * 32):
            if time.time() - entry.stat().st_mtime > _IDLE_DAYS * 86_400:
                shutil.rmtree(entry, ignore_errors=True)
    return folder


def users_config(given: str | Path | None) -> Path | None:
    """The given config, else ./config.yaml if there is one."""
    if given is not None:
        return Path(given).absolute()
    local = Path("config.yaml").absolute()
    return local if path_exists(local, follow_symlinks=False) else None


def find_config(given: str | Path | None) -> Path:
    """The config that a command uses: the user's, else the packaged default."""
    return users_config(given) or DEFAULT_CONFIG
