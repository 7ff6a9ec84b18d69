"""A few words of meaning for the oracle's terms, so that a card explains itself."""

from bot.rules.mythic.chart import STARTING_CF, Mode
from bot.rules.mythic.scenes import Opening

MODES = {
    Mode.RULE: f"Rule mode: no answer is Exceptional, and chaos counts as {STARTING_CF}.",
    Mode.DEGREES: f"Rule mode with degrees: chaos counts as {STARTING_CF}.",
}
OPENINGS = {
    Opening.EXPECTED: "The scene opens as you pictured it.",
    Opening.ALTERED: "The scene you expected, but for this:",
    Opening.INTERRUPT: "Something else happens first:",
}
# By folded name, so that a game's own focus table gets them too.
FOCUSES = {
    "remote event": "Something happens elsewhere, and word of it arrives.",
    "ambiguous event": "Something odd, neither good nor bad as yet.",
    "new npc": "Someone new enters the story.",
    "npc action": "They do something that matters.",
    "npc negative": "Something goes badly for them.",
    "npc positive": "Something goes well for them.",
    "move toward a thread": "This goal comes a step closer.",
    "move away from a thread": "This goal suffers a setback.",
    "close a thread": "This goal is settled, one way or another.",
    "pc negative": "Something goes badly for a player's character.",
    "pc positive": "Something goes well for a player's character.",
    "current context": "It bears on whatever is going on right now.",
}
