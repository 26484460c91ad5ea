"""`sampler PACKAGE ARGS` runs `mkdocs ARGS`, then prints the package's CPU seconds and the rest's."""

import runpy
import signal
import sys
import time
from types import FrameType

INTERVAL = 0.001


class Sampler:
    def __init__(self, package: str) -> None:
        self._package = package
        self._last = 0.0
        self.inside = 0.0

    def __enter__(self) -> "Sampler":
        self._last = time.process_time()
        signal.signal(signal.SIGPROF, self._sample)
        signal.setitimer(signal.ITIMER_PROF, INTERVAL)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGPROF, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_PROF, 0)

    def _sample(self, _: int, frame: FrameType | None) -> None:
        # A signal waits for a C call to return, so a sample weighs all the time since the one before.
        now = time.process_time()
        while frame and str(frame.f_globals.get("__name__")).partition(".")[0] != self._package:
            frame = frame.f_back
        if frame:
            self.inside += now - self._last
        self._last = now
        signal.setitimer(signal.ITIMER_PROF, INTERVAL)  # Only now, so that no sample interrupts another.


if __name__ == "__main__":
    with Sampler(sys.argv.pop(1)) as sampler:
        try:
            runpy.run_module("mkdocs", run_name="__main__")
        except SystemExit as ending:
            if ending.code:
                raise
    print(sampler.inside, time.process_time() - sampler.inside)
