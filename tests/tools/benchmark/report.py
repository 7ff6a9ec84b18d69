"""The benchmark's tables, and the targets that were missed."""

missed = []


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(*cells, met=True):
    print(f"| {' | '.join(cells)}{'' if met else ' MISSED'} |", flush=True)
    if not met:
        missed.append(cells[0])


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"
