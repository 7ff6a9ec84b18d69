"""Who wins an exchange of a contest."""

from collections.abc import Mapping

from bot.rules.actions import Outcome, outcome

VICTORIES = 3


def victor(efforts: Mapping[str, tuple[int, int | None]]) -> tuple[str, int] | None:
    """Return who wins an exchange and how many victories they mark, from each side's roll."""
    if len(efforts) < 2:
        return None
    # Difficulties count only if every side had one. Otherwise they rolled against each other.
    passive = all(difficulty is not None for _, difficulty in efforts.values())
    scores = {name: total - (against or 0) * passive for name, (total, against) in efforts.items()}
    (name, best), (_, second), *_ = sorted(scores.items(), key=lambda score: -score[1])
    if best == second:
        return None
    if passive:
        styled = outcome(best) is Outcome.STYLE and outcome(second) is not Outcome.STYLE
    else:
        styled = outcome(best - second) is Outcome.STYLE
    return name, 2 if styled else 1
