// What --engine and --skip name. An optimisation has an id, a name and what it does.
#ifndef PZ_TECHNIQUES_H
#define PZ_TECHNIQUES_H

#define PZ_PLAY_OPTIMISATIONS(X)                                                                   \
  X(PATTERNS, "patterns", "lower bounds and dead positions from pattern databases")                \
  X(INVARIANTS, "invariants", "proofs from remainders that no move changes")                       \
  X(SWITCHBOARD, "switchboard", "making plain moves from a table, and not by the kernel")          \
  X(PAIRS, "pairs", "leaving out pairs of moves that undo, merge or commute")                      \
  X(REGIONS, "regions", "taking the positions that free moves join as one")                        \
  X(STOPS, "stops", "forgetting the piece last moved once its play is over")                       \
  X(DEAD_MOVES, "dead-moves", "dropping the moves that can never be made, and what never changes")

// clang-format off
#define PZ_ROUTE_OPTIMISATIONS(X)                                                                  \
  X(LOOKAHEAD, "lookahead", "giving up a route by distance, costs, dead ends and pockets")       \
  X(SUBSETS, "subsets", "remembering how many tours finish a set of cells")                        \
  X(COLOURING, "colouring", "ruling out a route by the two colours of its cells")                  \
  X(EARLY_TESTS, "early-tests", "testing the other rules on a route in the making")                \
  X(BAGS, "bags", "listing how often a leaper can make each of its moves")                         \
  X(PARTS, "parts", "listing apart the routes that cannot get in each other's way")                  \
  X(COSTS, "costs", "giving up a route whose length or sum has passed its limit")
// clang-format on

#define PZ_ARRANGEMENT_OPTIMISATIONS(X)                                                            \
  X(CLIQUES, "cliques", "finding what must be exactly filled, from pairs that exclude each other") \
  X(COMPONENT_BOUNDS, "component-bounds", "spreading a component only as far as its size allows")  \
  X(COUNT_BY_VALUE, "count-by-value", "counting the answers of each value of 'count by' apart")    \
  X(SHARED_TABLES, "shared-tables", "one set of tables for instances that differ only in clues")   \
  X(IMPLIED, "implied", "adding what the pieces' area, 'distinct' and 'runs' imply")               \
  X(PARTIAL_BOUNDS, "partial-bounds", "testing a rule by bounds before all that it reads is known")

#define PZ_LOOP_OPTIMISATIONS(X)                                                                   \
  X(REFLECTIONS, "reflections", "halving a loop whose values can be mirrored, as signs can")       \
  X(SQUARE_BOUNDS, "square-bounds", "bounding squares and absolute values that are partly known")

#define PZ_BOUND_OPTIMISATIONS(X)                                                                  \
  X(CUTS, "cuts", "tightening the linear relaxation by rounded sums of its rows")                  \
  X(CORES, "cores", "tightening it by disjoint sets of costs that cannot all be avoided")          \
  X(BLOCKS, "blocks", "seeking the best of each part apart, where no rule joins the parts")

#define PZ_COUNTING_OPTIMISATIONS(X)                                                               \
  X(ORDERS, "orders", "counting in an order that is found from the rules, or value by value")      \
  X(LIKE_REMAINDERS, "like-remainders", "counting as one what differs by exchanged lines or values")

#define PZ_FRONTIER_OPTIMISATIONS(X)                                                               \
  X(DEAD_STATES, "dead-states", "dropping a frontier's states whose degrees cannot be finished")   \
  X(FOLDING, "folding",                                                                            \
    "keeping as one the states that differ by a mirror, or by which end is which")                 \
  X(DISK, "disk", "putting on the disk the states for which there is no memory")

#define PZ_START_OPTIMISATIONS(X)                                                                  \
  X(STARTS, "starts", "sharing work among a play's starts, and dropping those that break a rule")  \
  X(GROWTH, "growth", "lower bounds from how fast a number can rise or fall")

#define PZ_STEP_OPTIMISATIONS(X)                                                                   \
  X(SPACING, "spacing", "reading the rules that keep a path away from itself as one demand")       \
  X(MASKS, "masks", "finishing a path or a trail on a bit set of the steps that are still open")

// Checkpoints hold their numbers, so a new one goes last.
// clang-format off
#define PZ_OPTIMISATIONS(X)                                                                        \
  X(SYMMETRY, "symmetry", "searching only one of the cases that a symmetry makes alike")           \
  PZ_PLAY_OPTIMISATIONS(X) PZ_ROUTE_OPTIMISATIONS(X) PZ_ARRANGEMENT_OPTIMISATIONS(X)               \
  X(AUTOMORPHISMS, "automorphisms", "searching for more symmetries than the likely ones")           \
  X(WORD_ARITHMETIC, "word-arithmetic", "many like terms as one word, and leaving a long sum early") \
  PZ_LOOP_OPTIMISATIONS(X)                                                                         \
  X(RULE_CASES, "rule-cases", "unrolling a rule for each place of the piece that it starts from")  \
  X(LOOPED_FORM, "looped-form", "running what is not unrolled as code, and not by the evaluator")  \
  X(UNROLLING, "unrolling", "unrolling the rules into a kernel or a formula")                      \
  PZ_BOUND_OPTIMISATIONS(X)                                                                        \
  X(EXCEPTIONS, "exceptions", "a clause for each case that breaks a rule, where those are few")    \
  X(BURNSIDE, "burnside", "counting classes by one map of each conjugacy class of 'up to'") \
  X(PROPAGATORS, "propagators", "propagating runs and the sizes of regions directly, not by clauses") \
  X(NO_DETOURS, "no-detours", "looking first for paths that never go round three sides of a square") \
  PZ_COUNTING_OPTIMISATIONS(X)                                                                     \
  X(INTERCHANGES, "interchanges", "sorting the parts of a position that are interchangeable")      \
  X(GROUPS, "groups", "the group of the moves, where each only permutes the pieces") \
  PZ_FRONTIER_OPTIMISATIONS(X) \
  X(TRANSPOSITIONS, "transpositions", "a cache by which IDA* leaves a position that it has met before") \
  X(DEADLOCKS, "deadlocks", "giving up where pieces are frozen, or fence a part of the floor off") \
  X(PACKING_ORDER, "packing-order", "bringing pieces home in an order that is found backwards") \
  PZ_START_OPTIMISATIONS(X) PZ_STEP_OPTIMISATIONS(X)
// clang-format on

// An engine's place in engines/list.h, from 1.
typedef int EngineId;
enum { ENGINE_ANY };

typedef enum {
#define X(id, name, purpose) OPTIMISE_##id,
  PZ_OPTIMISATIONS(X)
#undef X
      OPTIMISATIONS
} Optimisation;

// These choose how rules are run and prune nothing, so `--skip all` leaves them.
static const unsigned long long FORMS_OF_RULES =
    1ULL << OPTIMISE_LOOPED_FORM | 1ULL << OPTIMISE_UNROLLING;
static const unsigned long long SKIP_ALL =
    ~(1ULL << OPTIMISE_LOOPED_FORM | 1ULL << OPTIMISE_UNROLLING);

// "none" for ENGINE_ANY.
const char *engine_name(EngineId engine);
const char *engine_purpose(EngineId engine);
const char *optimisation_name(Optimisation optimisation);

#endif
