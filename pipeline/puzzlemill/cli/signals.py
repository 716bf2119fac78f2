"""Ending a run at once."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable

# One may be lost: Snakemake's logger swallows it, and it wakes no thread that is just about to wait.
_SECONDS_BETWEEN_INTERRUPTS = 0.25


def end_at_signal(seconds_to_cancel: float, before_ending: Callable[[], None]) -> None:
    """At Ctrl-C or SIGTERM, whatever handler is set later. Snakemake's wait for jobs, and one may deadlock.

    Jobs on this machine end with this process. Those on a cluster, Snakemake cancels only at Ctrl-C."""
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    signal.signal(signal.SIGTERM, lambda *_: None)

    def interrupt(*_: object) -> None:
        # SIGTERM's handler may still be due, and would deadlock the cancelling.
        signal.signal(signal.SIGTERM, lambda *_: None)
        is_cancelling = sys.exception() is not None
        if not is_cancelling:
            raise KeyboardInterrupt

    # SIGINT itself may be ignored, as it is in a shell's background jobs.
    signal.signal(signal.SIGUSR1, interrupt)

    def watch() -> None:
        while (number := os.read(signals, 1)[0]) not in (signal.SIGINT, signal.SIGTERM):
            pass
        deadline = time.monotonic() + seconds_to_cancel
        while time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_INTERRUPTS)
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
        before_ending()
        os._exit(128 + number)

    threading.Thread(target=watch, daemon=True).start()
