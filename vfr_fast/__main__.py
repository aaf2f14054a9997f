"""The `vfr` process. Its settings would be out of place in a program that imports the package."""

import gc
import os

# Starting makes about this many objects, and none of them garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from vfr_fast.cli import main

    try:
        main(prog_name="vfr")
    finally:
        gc.freeze()  # Python would otherwise search everything for garbage as it exits.


if __name__ == "__main__":
    run()
