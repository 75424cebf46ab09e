// What the instances of one puzzle have in common: the places where a param can have a clue, and
// the clues that it can have. All of it is read from one instance, the *model*, and from the rules.
//
// A *draft* is an instance, as the number of a clue for each place.
#ifndef PZ_GENRE_H
#define PZ_GENRE_H

#include "base/keys.h"
#include "compiler/meaning/data/data.h"
#include "compiler/meaning/eval/constants.h"
#include "compiler/meaning/puzzle/puzzle.h"

enum { NO_CLUE = -1 };

typedef enum {
  CLUES_NONE,    // the param cannot be varied
  CLUES_PICTURE, // a place is a cell
  CLUES_REGIONS, // likewise, and the cells of each name are connected
  CLUES_LIST,    // of ints or of lists of ints; a place is an index
  CLUES_ITEMS,   // points or lists of points; a place is an item, which is there or not
} ClueLayout;

typedef struct {
  const Symbol *symbol;
  ClueLayout layout;
  Value usual;      // in the model
  PictureUse use;   // of a picture
  Picture shape;    // likewise, with no symbols
  int axis;         // along which a list has an item for each line; else -1
  int first, count; // of its places
  int blank;        // the clue of a place that says nothing, or NO_CLUE
} ClueParam;

typedef struct {
  int param;
  Value at;   // a cell, or the margin beside a line; else undefined
  Value item; // of CLUES_ITEMS
  int fixed;  // the clue that it always has, as in a frame; else NO_CLUE
  int twin;   // the next place of its orbit under the wanted symmetry
} CluePlace;

// The clues of a param that are alike but for their numbers, such as `2e` and `0e`. Or its names:
// symbols that only group cells.
typedef struct {
  int param;
  const char *pattern;
  int example;
  int numbers;       // how many each has
  int64_t low, high; // of those in the model
  int shown;         // how often the model has it
  bool is_name;
  bool is_hole; // in a play's board
  bool is_used; // in new instances
  int bare;     // a clue that leaves the same unknowns and only some of the rules; else NO_CLUE
  bool is_open; // it has none, but its numbers do not bear on the unknowns
} ClueForm;

typedef struct {
  Value value;
  int form;
} Clue;

// It must not move while a trial is open.
typedef struct {
  Arena *arena;
  Budget *budget;
  const Question *question;
  Value *values;   // by param: those that are set, and not varied
  uint64_t varied; // the bits of the others
  LIST(ClueParam) params;
  LIST(CluePlace) places;
  LIST(ClueForm) forms;
  LIST(Clue) clues;
  Interner keys; // of the clues
  Ints allowed;  // if it is not empty, the only clues of their param but for its blank
  int *model;    // a draft
  SharedConstants *constants;
  const char *complaint; // the last error in a trial
} Genre;

// How a param of this question could be varied, as far as its type shows.
ClueLayout genre_layout_of(const Question *question, const Symbol *param);

// `symbols` are those of the first param that is no regions, or none. Returns false after an error.
bool genre_open(Genre *genre, Puzzle *model, Symbols params, Strings symbols);
void genre_close(Genre *genre);

// Gives a param its places, as for this value of it.
void genre_add_places(Genre *genre, int index, Value value);

// The number of a clue, which is added if it is new.
int genre_clue(Genre *genre, int param, Value value);

static inline ClueForm *genre_form(const Genre *genre, int clue) {
  return &genre->forms.items[genre->clues.items[clue].form];
}

static inline const ClueParam *genre_param_at(const Genre *genre, int place) {
  return &genre->params.items[genre->places.items[place].param];
}

static inline int *draft_copy(const Genre *genre, Arena *arena, const int *draft) {
  return arena_copy(arena, draft, sizeof *draft * (size_t)genre->places.count);
}

// The value that a draft gives a param.
Value draft_value(const Genre *genre, Arena *arena, int index, const int *draft);

// forms.c
// The text with a mark for each number.
const char *form_pattern(Arena *arena, const char *symbol, int *numbers);

// The number in a slot of a clue; the clue with another there, or with none if that is undefined.
// An int is its own number, and so is a list.
Value clue_number(const Genre *genre, int clue, int slot);
int clue_with_number(Genre *genre, int clue, int slot, Value number);

bool clue_is_allowed(const Genre *genre, int clue);

// Finds the forms of the model, and those that only the rules mention. Returns false after an
// error.
bool forms_gather(Genre *genre, Puzzle *model, Strings symbols);

// roles.c: sets each form's `bare` and `is_open`, by trying its clues in the model.
void roles_find(Genre *genre);

// From now on no list of ints has a blank.
void roles_fill_lists(Genre *genre);

// The draft with each clue made bare.
int *draft_bare(const Genre *genre, Arena *arena, const int *draft);

// The draft with other numbers in each open clue; NULL if it has none.
int *draft_unlike(Genre *genre, Arena *arena, const int *draft);

// Whether two drafts differ only in what leaves the unknowns as they are.
bool drafts_share_unknowns(const Genre *genre, const int *a, const int *b);

// cells.c: the places beside one of a picture, and whether some places make one patch.
Ints cells_beside(Arena *arena, const Picture *shape, int place);
bool cells_are_connected(Arena *arena, const Picture *shape, Ints places);

// items.c: every item that is like one of the model's and lies within the extent.
Values items_like(Arena *arena, Value model, Value extent, bool turns);

// Just past the greatest coordinates that the model's items could have on its board.
Value items_extent(Value model, const Board *board);

#endif
