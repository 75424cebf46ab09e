// The kernel functions that the engines for plays call: id, name and purpose.
#ifndef PZ_PLAY_FUNCTIONS_H
#define PZ_PLAY_FUNCTIONS_H

#define PZ_PLAY_FUNCTIONS(X)                                                                       \
  X(EXPAND, "expand", "The states that one move leads to, each with the weights of that move.")    \
  X(ADVANCE, "advance", "The same from a numbered state, each with a note of the move.")           \
  X(RETRACT, "retract", "The states from which one move leads here.")                              \
  X(REACT, "react", "The state after the first legal `auto` move, if there is one.")               \
  X(ALLOW, "allow", "Whether every `always` holds.")                                               \
  X(JUDGE, "judge", "0 if a play goes on, 1 if it ends well, 2 if it fails, 3 if it is too long.") \
  X(RANK, "rank", "A number that no other state has.")

#endif
