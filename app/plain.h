// Results for a person: on the terminal, and in the run's album if it has one.
#ifndef PZ_PLAIN_H
#define PZ_PLAIN_H

#include "app/report.h"

// "Rush Hour: fewest, instance 3", after a blank line unless it is the first.
void plain_print_heading(const Job *job, bool is_first);

// `marked` is a set of cells to pick out, or undefined.
void plain_print_world(const Job *job, const World *world, Value marked);

// Draws the answer, and writes it out unless the drawing says it all.
void plain_print_answer(const Job *job, const char *heading, const char *text, Value marked);

void plain_print_result(const Job *job, const Result *result);
void plain_print_explanation(const Job *job, const Result *result);

// The words in green or red, where colour is wanted.
const char *plain_verdict(const Job *job, bool is_good, const char *words);

// Each adds to the album. A caption may be NULL, and so may `start`, for the puzzle's own.
void plain_exhibit_world(const Job *job, const World *world, const char *caption);
void plain_exhibit_answer(const Job *job, const World *start, const char *text, const char *caption,
                          Value marked);
void plain_exhibit_answers(const Job *job, Strings texts);
void plain_exhibit_result(const Job *job, const Result *result);

#endif
