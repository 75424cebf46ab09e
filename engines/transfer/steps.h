// A count as a sequence of steps, and its rules as diagrams over them.
//
// A step gives one slot its value. Or, where no two slots can have one value, it gives one value to
// a slot: "less" then means "sooner", so a rule about order needs to remember no number. A term
// that a network reads gets a step of its own, unless one slot decides it at the right time.
#ifndef PZ_TRANSFER_STEPS_H
#define PZ_TRANSFER_STEPS_H

#include "engines/transfer/diagram.h"
#include "engines/transfer/survey.h"

typedef struct {
  int slot, value; // one of these is -1; both are for a step that stands for a term, or for nothing
  Ints ways;       // the slot's values, or the slots that may have the value and -1 for none
  Term *term;
} Stage;

// A rule that bounds a long sum, whose diagram would have a node for every total so far.
typedef struct {
  LIST(Function) addends; // each with the least value 0
  int least, most;
} LongSum;

typedef struct {
  const Survey *survey;
  LIST(Stage) stages;
  int *step_of;       // by slot; -1 unless it has a step
  int first_by_value; // the step of value 0, if values have steps
  Ints *reads;        // by network and operand: the step that stands for it, or -1
  Diagrams diagrams;
  Function *functions; // by term, once it is known
  bool *is_known;
  LIST(Function) rules; // true for one that is among the sums
  LIST(LongSum) sums;
  int rule_count; // that there will be
} Steps;

// `order` has the open slots. With `by_value`, the distinct ones among them come last, by value.
void steps_open(Steps *steps, Arena *arena, const Survey *survey, Ints order, bool by_value);

// Makes more rules. Returns true when all are made, and false if the diagrams are interrupted.
bool steps_make_rules(Steps *steps);

// An operand of a network, once the rules are made. It is constant, or reads one step.
Function steps_operand(Steps *steps, int network, int operand);

#endif
