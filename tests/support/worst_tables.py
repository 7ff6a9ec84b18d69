"""Table files made to be slow or large. Each is a function of its size in bytes."""


def _lines(line, size, head=""):
    """As many lines as fit, numbered where the line has a {}."""
    count = max(1, min(5_000, size // len(line.encode())))
    return head + "".join(line.replace("{}", str(at)) + "\n" for at in range(1, count + 1))


def _long(unit, size):
    return unit * max(1, size // 5_000 // len(unit.encode()))


WORST = {
    "open quote, then line breaks": lambda size: '1,a\n2,b\n3,"c' + "\n" * min(size, 99_000),
    "lines of spaces": lambda size: _lines("{}" + " " * 4_000 + "x", size),
    "longest rows": lambda size: _lines("{}," + _long("x", size)[:2_000], size),
    "longest wide rows": lambda size: _lines("{}," + _long("😀", size), size),
    "longest Markdown table": lambda size: _lines(
        "|{}|" + _long("word ", size)[:2_000] + "|", size, "|d5000|Text|\n|-|-|\n"
    ),
    "styled Markdown table": lambda size: _lines(
        "|{}|**Bold.** " + _long("word ", size)[:1_990] + "|", size, "|Roll|Text|\n|-|-|\n"
    ),
    "bullets": lambda size: _lines("- {} " + _long("ab ", size)[:1_990], size),
    "nested quotes": lambda size: _lines(_long("> - ", size) + "x", size),
    "open brackets": lambda size: _lines("{}," + _long("[", size // 60) + "x", size),
    "open links": lambda size: _lines("{}," + _long("[a](<", size // 30), size),
    "emphasis": lambda size: _lines("{}," + _long("*a_ ", size // 30), size),
    "hashes": lambda size: _lines(_long("#", size) + "x,y", size),
    "many columns": lambda size: _lines("a{}," * 39 + "b", size // 10),
    "many number columns": lambda size: _lines("{}," * 39 + "b", size // 10),
    "many Markdown cells": lambda size: _lines(
        "|{}" * 38 + "|", size // 10, "|a" * 38 + "|\n" + "|-" * 38 + "|\n"
    ),
    "ragged Markdown tables": lambda size: (
        ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "|x\n" * 250 + "\n") * (size // 140_000)
    ),
    "many tables": lambda size: _lines("## T{}\n1. a\n2. b", size // 100),
    "many short lists": lambda size: _lines("- a\n\ntext {}\n", size // 100),
    "faces that are lists": lambda size: _lines("1,2,3,4,5,6,7,8,9\tx", size // 100),
    "two dice": lambda size: _lines("1-99,1-99,x\n100,100,y", size // 100),
    "headings as rows": lambda size: _lines("## {}. a\nRoll " + _long("roll d6 ", size), size // 2),
    "bare weights": lambda size: _lines(_long("ab ", size)[:1_990] + ": 2", size),
    "word columns": lambda size: _lines("{}" + ",ab" * 38, size // 10, "Roll" + ",x" * 38 + "\n"),
    "one line": lambda size: "a, " * (size // 3),
    "deep JSON": lambda size: '{"a":' * (size // 50),
    "wide JSON": lambda size: '{"entries":[' + '"ab",' * (size // 30) + '"z"]}',
    "JSON of open tags": lambda size: (
        '{"results":['
        + _lines('{"range":[{},{}],"text":"' + _long("<a ", size // 20) + '"},', size)
        + "]}"
    ),
}
