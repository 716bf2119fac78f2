"""A job from its command line or, with none, the server that forks jobs."""

import gc
import os
import sys

from puzzlemill.steps.forking import serve
from puzzlemill.steps.job import Job
from puzzlemill.steps.process import run_as_process

# Steps make millions of small objects that form no cycles, and frequent collections double their time.
gc.set_threshold(1_000_000)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
if sys.argv[1:]:
    # All is written, and unloading the libraries would take a tenth of a second.
    os._exit(run_as_process(Job.parse(sys.argv[1:])))
serve()
