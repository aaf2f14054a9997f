"""The `vfr` process. Its settings would be out of place in a program that imports the package."""

import gc
import os
import signal
from typing import NoReturn

# Starting makes about this many objects, and none of them garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from vfr_fast.cli import main
    from vfr_fast.cli.failures import INTERRUPTED

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        main(prog_name="vfr")
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            # All is flushed and closed. Python would wait for threads, and free every object.
            os._exit(INTERRUPTED)
        raise
    finally:
        gc.freeze()  # Python would otherwise search everything for garbage as it exits.


def _interrupt(*_: object) -> NoReturn:
    gc.set_threshold(0)  # One collection, over a huge program, takes seconds.
    raise KeyboardInterrupt


if __name__ == "__main__":
    run()
