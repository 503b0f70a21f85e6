"""Every limit that can refuse a question, or make its answer "unknown".

A number that only tunes speed, or decides how much a page shows, stands beside its code.
"""

# Output
TRICKS_IN_A_FILE = 200_000

# Clusters
SCHEDULER_SECONDS = 10  # to wait for the scheduler to answer
FIRST_WORKER_SECONDS = 60  # to wait for it to have a worker

# Input
CARDS = 1024
PLAYERS = 8
RANK_NAME_CHARACTERS = 80
DEAL_CHARACTERS = 100_000
DEAL_FILE_MEGABYTES = 1
DEALS_FILE_MEGABYTES = 100
SHEET_CELLS = 10_000_000
RULES_FILE_MEGABYTES = 1

# One game
TRICKS = 100_000_000
SLOW_TRICKS = 1_000_000  # with chance, or in plain Python
STATE_CHARACTERS = 100_000  # past this, a user's states are taken to grow for ever
DRAWS_IN_A_STEP = 500  # questions to `chance`, where every outcome is listed

# Every deal. For each method, what a laptop counts in about a day at the most.
CENSUS_DEALS = {"backward": 3 * 10**13, "lockstep": 10**12, "forward": 10**11, "python": 10**8}
LISTED_STARTS = 1_000_000  # different first states that are held in memory
LISTED_HANDS = 100_000  # ways to share out the unknown cards of a deal, their order aside

# A game written out
POSITIONS = 400_000
MOVES = 6_000_000  # the ways in which a step can go, over all positions
MIXED_TRICK_WAYS = 100_000  # in which one trick can go with mixed piles, the orders aside
GRAPH_POSITIONS = 500_000
GRAPH_POSITIONS_WITH_LUCK = 10_000  # or with choices
GRAPH_HANDS = 2000  # the same with mixed piles, where a position has many more moves
CERTIFIED_MOVES = 1_500_000  # of a game whose positions go into a certificate
CERTIFIED_CHARACTERS = 40_000_000  # in those positions, as the checker reads 48 MB
POSITIONS_AGAINST_RANDOM = 20_000  # for best play against a random opponent

# Exact odds
EXACT_POSITIONS = 70_000
UNKNOWNS = 25_000  # equations, once positions with the same future are merged
DENSE_UNKNOWNS = 4_000  # equations solved by elimination, where refining fails
DENSE_UNKNOWNS_IN_PYTHON = 600  # the same without flint
FRACTION_BITS = 2**16  # to which one unknown is refined
SOLUTION_BITS = 2**32  # the same for all the unknowns together
EXACT_HANDS = 5_000  # with mixed piles
EXACT_HANDS_WITH_LONG_FRACTIONS = 1_300  # the same where ties are disputed or discarded
WORK_WITHIN = 4 * 10**11  # moves, times tricks, times the bits of a count
SYMBOLIC_POSITIONS = 20_000  # these three hold where the bias is a symbol
SYMBOLIC_UNKNOWNS = 1000
SYMBOLIC_TRICKS = 200  # of `within`

# Bounded odds
NARROWEST_BOUNDS = 1e-13  # the least `width`
BOUNDED_TRICKS = 1_000_000  # of `within`, if the chance has not settled by then
SWEEPS = 20_000  # passes over all positions, where no matrix is stored

# Every hand of two players with mixed piles
SOLVED_HANDS = 20_000_000
SOLVED_CARDS = 200  # with more, the chance of a run of ties is too small for a float
LISTED_TIES = 1_000_000  # ways to hold and to tie cards of the higher ranks
SOLVED_SETS_OF_CARDS = 1000  # where a deal leaves unknown cards out of the game
CORRECTIONS = 100  # of one figure
HANDS_WORK_WITHIN = 2 * 10**12  # ways in which a trick can go, over all hands, times the tricks

# Sampling
GAMES = 10**12
SAMPLED_TRICKS = 10_000_000  # after which one game counts as undecided
COIN_TRICKS_PER_SQUARED_CARD = 30  # the same with a coin for ties, where 1/4 is usual
SAMPLED_STEPS_OF_USERS_GAMES = 100_000
CHECKED_TRICKS = 100_000  # which also keeps a witness quick to replay
CONSTRUCTED_CARDS = 128  # larger decks are sampled and stacked
VARIANTS = 1000  # rule sets in one comparison
COMPARED_TRICKS = 1_000_000  # of one game in a comparison
RANKED_TRICKS = 20_000  # the same where every single change of rule is tried

# Questions of one's own
CONDITIONS = 100
CONDITION_CHARACTERS = 2000
CONDITION_DEPTH = 32  # levels of brackets and "not"
ASKED_WORK = 5 * 10**8  # deals times cards squared, up to which each deal is played
ASKED_WORK_IN_PYTHON = 10**6
ASKED_POSITIONS_BY_KERNEL = 4_000_000
ASKED_TRICKS = 1_000_000  # of one sampled game
ASKED_TRICKS_IN_PYTHON = 20_000

# Fitting rules to games
FITTED_ROWS = 20_000  # observed games
FITTED_RULE_SETS = 200_000
FITTED_TRICKS = 1_000_000
FITTED_TRICKS_IN_PYTHON = 10_000  # of a row that gives no count

# Card values
QUICK_CENSUS_SECONDS = 5  # as it estimates them; past this ask and a hand's value sample
REAL_VALUE_RANKS = 128
TABULATED_RANKS = 128  # past this, a user's `best_card` is not asked for every pair
EXACT_REAL_VALUE_DEALS = 10**8  # past this, real values are sampled
POWER_DIGITS = 5 * 10**7  # in the whole matrix for several battles
POWER_PRINTING_WORK = 2 * 10**11  # writing a number takes the square of its digits

# Long jobs
THREADS = 1024
CHECKPOINT_MEGABYTES = 64

# The explorer, in a browser
BROWSER_SAMPLED_CARDS = 108
BROWSER_RANKS = 54  # for card values
BROWSER_TRICKS = 20_000

# Other games
BLACKJACK_DECKS = 1000
TACTICAL_GAMES = 10**8
TACTICAL_PAIR_WORK = 3 * 10**8  # of the exact count for two players; past it, games are sampled
TACTICAL_TABLE_STEPS = 400_000  # the same for more players
