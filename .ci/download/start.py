"""What both programs of the download run."""

import os
import sys
from pathlib import Path


def spare_child_programs() -> None:
    """Keep the bundle's libraries from other programs, such as xclip or a solver in a race."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # a worker then finds them for itself
    if sys.platform == "linux":  # the loader has read this already, so we lose nothing
        del os.environ["LD_LIBRARY_PATH"]
        if users := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = users
    elif sys.platform == "win32" and sys.argv[1:2] == ["bench"]:  # no other command starts any
        import ctypes

        os.add_dll_directory(sys._MEIPASS)
        ctypes.windll.kernel32.SetDllDirectoryW(None)


spare_child_programs()
if sys.argv[1:3] == ["-P", "-m"]:  # a worker, started as if this program were Python
    import runpy

    runpy.run_module(sys.argv[3], run_name="__main__")
elif Path(sys.executable).stem == "lamplighter-game":
    from lamplighter.frontends.cli.windowed import main

    sys.exit(main())
else:
    from lamplighter.frontends.cli.main import main

    sys.exit(main())
