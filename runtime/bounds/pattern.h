// A pattern database: the exact distances of a smaller puzzle, which bound those of the real one.
//
// The smaller puzzle has a few tokens, each on one of its own range of places. A
// token is a piece on a cell or a variable on a value, and all else is forgotten.
// (Culberson and Schaeffer 1998; Korf and Felner 2002 for tables that may be added.)
#ifndef PZ_PATTERN_H
#define PZ_PATTERN_H

#include <stdint.h>

#include "base/budget.h"

enum {
  MOST_TOKENS = 30,
  NOBODY = 1,     // the bit for no token; that of token t is 2 << t
  FARTHEST = 254, // a greater distance is stored as this
  ANYONE = UINT16_MAX,
  OUT_OF_REACH = 255, // no goal can be reached
};

// What a move asks of one place, and where the token on it goes.
typedef struct {
  uint16_t place, to;
  uint32_t allowed; // a bit for each token that may be there
} Touch;

typedef struct {
  uint32_t first_touch, touch_count, cost;
  uint32_t payer; // the move is free unless a token is on this place; or ANYONE
} PatternMove;

typedef struct {
  uint32_t first_place, places;
} Token;

typedef struct {
  size_t token_count, place_count, move_count;
  Token tokens[MOST_TOKENS];
  uint32_t payers;          // the bits of the tokens that count on such a place
  bool hides_first;         // the table keeps only the least distance over the first token's places
  const bool *homes;        // by token, then place: whether a goal may have it there
  const PatternMove *moves; // backwards
  const Touch *touches;
} Pattern;

// The ways to place the tokens, of which the first varies fastest. It must be less than 2^32.
size_t pattern_states(const Pattern *pattern);
size_t pattern_table_bytes(const Pattern *pattern);

// Fills in the table. Returns false if the budget is spent.
bool pattern_solve(const Pattern *pattern, Budget *budget, uint8_t *table);

// gap_pattern.c: the same, several times faster, for the patterns of sliding tiles.
bool gap_pattern_suits(const Pattern *pattern);
bool gap_pattern_solve(const Pattern *pattern, Budget *budget, uint8_t *table);

#endif
