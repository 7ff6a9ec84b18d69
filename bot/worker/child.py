"""The child's side of process.py. It imports little, since every job waits for it to start."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress

# A short job is over before it could matter, and on a busy machine it would starve if made to wait.
_SECONDS_BEFORE_YIELDING = 0.5
_SET_PARENT_DEATH_SIGNAL = 1


def main() -> None:
    """Read one call from the input, and write what came of it to the output."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr
    # These reach the whole group of processes. The bot finishes what is in flight, or ends us.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    try:
        _limit(*pickle.load(sys.stdin.buffer))
        call = pickle.load(sys.stdin.buffer)
        _end_with_the_bot()
        answer = pickle.dumps(("returned", call()), pickle.HIGHEST_PROTOCOL)
    except MemoryError:
        answer = b""
    except Exception as error:
        answer = _carry(error)
    with suppress(OSError):
        answers.write(answer or pickle.dumps(("memory", None)))
        answers.flush()
    os._exit(0)


def _limit(seconds: int, memory: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    # A core file would hold players' secrets.
    wanted = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_DATA: memory}
    for which, most in wanted.items():
        # The host's own limit may be lower, and macOS has none for memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(which, (most, resource.getrlimit(which)[1]))
    signal.signal(signal.SIGVTALRM, lambda *_: os.nice(10))
    signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_BEFORE_YIELDING)


def _end_with_the_bot() -> None:
    """Make this process end when the bot does, however that happens."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    if sys.platform == "linux":
        import ctypes

        # The kernel's signal ends us even in work that would never let the thread below run.
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL))
    threading.stack_size(2**18)
    threading.Thread(target=watch, daemon=True).start()


def _carry(error: Exception) -> bytes:
    import traceback

    where = "".join(traceback.format_tb(error.__traceback__))
    error.add_note(f"In a child process:\n{where}")
    try:
        carried = pickle.dumps(("raised", error))
        pickle.loads(carried)
    except Exception:
        return pickle.dumps(("raised", RuntimeError(f"{error!r}\n{where}")))
    return carried
