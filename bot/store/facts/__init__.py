"""What an entry records: its inputs and its outcome. Each feature's facts have a module."""

from bot.store.facts import (
    characters,
    checks,
    conflicts,
    counters,
    dice,
    game,
    notes,
    oracle,
    points,
    record,
)

Fact = (
    characters.CharacterFact
    | checks.CheckFact
    | conflicts.ConflictFact
    | counters.CounterSet
    | dice.DiceFact
    | game.GameFact
    | game.MarkedAway
    | notes.NoteFact
    | oracle.OracleFact
    | points.PointsFact
    | record.RecordFact
)
