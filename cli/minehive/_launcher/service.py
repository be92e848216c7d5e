"""Runs the service that its argument names, as `python -m` does, but with far fewer rounds of garbage collection.

At Python's usual threshold, a third of a service's start goes into searching its libraries for garbage.
"""

import atexit
import gc
import runpy
import sys

if __name__ == "__main__":
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # which spares the last round
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
