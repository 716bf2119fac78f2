"""Snakemake finds an executor by the name of a top-level package."""

from puzzlemill.build.snakemake_internals import ForkingExecutor as Executor
from puzzlemill.build.snakemake_internals import common_settings

__all__ = ["Executor", "common_settings"]
