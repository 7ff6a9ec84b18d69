"""Hunt for text that makes one of the bot's patterns take more than linear time."""

import ast
import importlib
import itertools
import re
import signal
import time
from pathlib import Path

ROOT = Path(__file__).parents[3]
USES = {"match", "fullmatch", "search", "sub", "subn", "split", "findall", "finditer"}
# On four times the text, a linear pattern takes four times as long, and a quadratic one sixteen.
SHORT, LONG, SUSPECT_SECONDS = 3_000, 12_000, 0.002
_UNITS = [" ", "\n", "1", "a", "a ", "1 ", "- ", " ,"]


def patterns():
    """Each use of a pattern that can be worked out from its module: where, how, and itself."""
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and node.attr in USES:
                found = _evaluate(node.value, name)
                if isinstance(found, re.Pattern):
                    yield f"{name}:{node.lineno}", node.attr, found
            elif isinstance(node, ast.Call) and ast.unparse(node.func) in {f"re.{u}" for u in USES}:
                found = _evaluate(node.args[0], name)
                if isinstance(found, str):
                    yield f"{name}:{node.lineno}", node.func.attr, re.compile(found)


def _evaluate(node, module):
    if any(isinstance(each, ast.Call) for each in ast.walk(node)):
        return None
    try:
        return eval(ast.unparse(node), vars(importlib.import_module(module)).copy())
    except (NameError, AttributeError):
        return None


def _seconds(pattern, use, text):
    text = text.encode() if isinstance(pattern.pattern, bytes) else text
    start = time.process_time()
    signal.setitimer(signal.ITIMER_REAL, 2)
    try:
        getattr(pattern, use if use in ("match", "fullmatch", "search") else "findall")(text)
    except TimeoutError:
        pass
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return time.process_time() - start


def _give_up(*_):
    raise TimeoutError


def slow_text(pattern, use):
    """A start, a unit to repeat and the time that it takes, if any makes the pattern blow up."""
    marks = sorted(set(re.sub(r"[\w\s]|[^ -~]", "", str(pattern.pattern))))
    starts = ["", "1", "a", "1 ", "good", "skills", *marks]
    units = [*_UNITS, *marks, *(mark + other for mark in marks for other in " a1")]
    for start, unit in itertools.product(starts, units):
        texts = [f"{start}{unit * (size // len(unit))}\0x\n!" for size in (SHORT, LONG)]
        if _seconds(pattern, use, texts[0]) > SUSPECT_SECONDS:
            short, long = (min(_seconds(pattern, use, each) for _ in range(2)) for each in texts)
            if long > min(10 * short + SUSPECT_SECONDS * 4, 0.9):
                return start, unit, long
    return None


def hunt():
    """How many uses were tried, and a line about each that is slow."""
    signal.signal(signal.SIGALRM, _give_up)
    uses = list(patterns())
    slow = [
        f"{where}: {found[0]!r} and then {LONG:,} characters of {found[1]!r} take {found[2]:.2f} s"
        for where, use, pattern in uses
        if (found := slow_text(pattern, use))
    ]
    return len(uses), slow


if __name__ == "__main__":
    print(*hunt()[1], sep="\n")
