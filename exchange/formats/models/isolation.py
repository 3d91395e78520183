"""Runs a native decoder in a child process, so that its crash or hang becomes an ordinary error.

`multiprocessing` is not used, because its children run the user's script again unless that guards against it.
A frozen build has no interpreter to start, so it starts itself with `CHILD_FLAG`, and must then call `serve`.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import NoReturn, TypeVar

from tonewright.projects.errors import TonewrightError

Given = TypeVar("Given")
Result = TypeVar("Result")
CHILD_FLAG = "--decode-for-parent"
_SECONDS = 30  # the time limit for any input
_BYTES_PER_SECOND = 2**19  # each further this many bytes add a second to it
_MOST_MEMORY = 6 * 2**30


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, CHILD_FLAG]
    return [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]


def isolated(decode: Callable[[Given], Result], given: Given, name: str) -> Result:
    """`decode` is a module's own function. It is given bytes, never a path, so that the parent sees every file read."""
    work = pickle.dumps((decode, given))
    seconds = _SECONDS + len(work) // _BYTES_PER_SECOND
    try:
        child = subprocess.run(
            _command(),
            input=pickle.dumps(seconds) + work,
            capture_output=True,
            timeout=seconds,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise TonewrightError(f"the {name} decoder was stopped after {seconds} s; the file may be damaged") from None
    except OSError as error:
        raise TonewrightError(f"the {name} decoder could not be started: {error.strerror}") from None
    if child.returncode or not child.stdout:
        raise TonewrightError(f"the {name} decoder crashed (status {child.returncode}); the file may be damaged")
    result: Result
    result, failure = pickle.loads(child.stdout)
    if failure:
        raise failure
    return result


def _limit_resources() -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, _MOST_MEMORY)):
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))


def serve() -> NoReturn:
    """The child's side. It uses descriptors, since a windowed program has no `sys.stdin` or `sys.stdout`."""
    _limit_resources()
    with os.fdopen(0, "rb") as request, os.fdopen(os.dup(1), "wb") as reply:
        os.dup2(2, 1)  # whatever a library prints must stay out of the reply
        # This ends a hung decoder whose parent has been killed.
        faulthandler.dump_traceback_later(pickle.load(request) + 5, exit=True, file=2)
        outcome: tuple[object, Exception | None]
        try:
            decode, given = pickle.load(request)
            outcome = decode(given), None
        except TonewrightError as error:
            outcome = None, error
        except ImportError as error:
            outcome = None, TonewrightError(f"its decoder cannot be loaded: {error}")
        except MemoryError:
            outcome = None, TonewrightError("decoding it takes too much memory")
        except Exception as error:  # a library's own kinds would load that library in the parent
            outcome = None, ValueError(str(error) or type(error).__name__)
        pickle.dump(outcome, reply)
    os._exit(0)  # without freeing what the decoder made, which may crash
