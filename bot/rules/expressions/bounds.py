"""How much one roll may ask for, repeats and all. The worst roll within these fits on one card."""

LENGTH = 100
DICE = 100
SIDES = 10_000
NUMBER = 1_000_000
REPEATS = 20
# Extra dice that explosions and rerolls may add to one roll.
EXPLOSIONS = 100
# Dice that would add more than this on average are refused unrolled. At half the limit, luck
# carries the worst roll allowed (50d2!) past it about once in 100,000.
AVERAGE_EXPLOSIONS = EXPLOSIONS // 2
