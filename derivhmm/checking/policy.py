"""Every threshold behind a verdict or a cause, with its reason. docs/checking.md gives the rule in words.

A *unit* is 1 in the last digit that was written.
"""

from flint import fmpq

# With fewer digits than this, rounding hides nearly any mistake.
FEWEST_DIGITS = 2
# A count this large may be written to a few digits. Any smaller one must be exact.
ROUNDED_COUNTS = 1_000_000
# Beyond these, a figure pasted from a program holds that program's own error.
MOST_DIGITS = 12
# People who carry this many digits often copy more of them from the last display.
USUAL_DIGITS = 3

# Up to so many unwritten lines, or one step in time, every habit is replayed; beyond them, only the plain ones.
SHORT_STRETCH = 5
# A figure that no single habit gives, but that lies among their results, is correct up to this far off.
# At the fewest digits a unit is a large share of it, and DRIFT_UNITS applies instead.
NEAR_UNITS = 4
# Where people may do the operations in another order than the replay, they can be this many times further off.
OTHER_ORDERS = 3
# Rounding blurs a whole line, and a slip hits one entry. With this many entries off, NEAR_UNITS does not apply.
ENTRIES_FOR_A_BLUR = 2
# Rounding that has moved a figure by more than this share of it, and by more than these units, has spoilt it.
DRIFT_SHARE = fmpq(1, 25)
DRIFT_UNITS = 2
# The habits are a sample, so rounding may also explain a figure outside their range: by this share of its width,
# but never this many units from the exact value.
RANGE_MARGIN = fmpq(1, 2)
FURTHEST_UNITS = 70
# Where the trace has no working to replay, as for a root, rounding may explain a figure up to this far off.
UNREPLAYED_UNITS = 10
# This close, any rounding at all may explain a figure. Further off, a standard mistake that gives it fits it better.
CLOSE_UNITS = fmpq(3, 2)
# The rounding in a sum of logarithms is allowed for in units no larger than this, about 1% of the probability.
LOGARITHM_UNIT = fmpq(1, 100)

# A cause is named only if chance would match one of those tried so closely less often than this.
BY_CHANCE = fmpq(1, 50)
# A guess among many, such as a miscopied entry, must explain this many wrong lines.
LINES_FOR_A_GUESS = 2

# Nobody works more than this by hand, so no habit or mistake is replayed over more.
HAND_PRODUCTS = 100_000
DIAGNOSED_STEPS = 150
GUESSED_STEPS = 16
# Past so many wrong lines, a working is for another problem, and causes would tell nobody anything.
DIAGNOSED_LINES = 60

# A figure with no known name is taken for a quantity that it is within NEAR_UNITS of, and within this share of.
MATCH_SHARE = fmpq(1, 50)
# With no arithmetic beside it, it must have this many digits, or be exact, since shorter ones match by chance.
MATCH_DIGITS = 3
