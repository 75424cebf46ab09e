// Sets up a race: which targets some starts can hope to reach, and the rules under which they try.
#ifndef PZ_QUESTS_H
#define PZ_QUESTS_H

#include "solve/plays/race.h"

typedef struct {
  Search *search;
  Aim weights;
  Quotient *quotient;     // so far without symmetries
  const Outline *outline; // for all the starts; NULL if there is none
  Goals goals;
  int refuted;        // targets, by an invariant
  const char *reason; // for the first of those
} Survey;

Survey quests_survey(Search *search);

// Adds the race's quests, and to `goals` the states from which a search backwards would have to
// begin. Returns whether those are all known.
bool quests_add(Survey *survey, Race *race, States *goals);

// course.c
// Lowers the model again, for the searches of a race. It must be closed even if it returns false.
bool course_open(Course *course, const Survey *survey);
void course_close(Course *course, EngineId winner);

// What the batch has learnt so far; NULL if nothing.
const Lore *course_lore(const Search *search);

#endif
