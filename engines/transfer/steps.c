#include "engines/transfer/steps.h"

#include "compiler/middle/term/structure.h"

// After each slot come the steps that stand for members, and then those for links.
enum { FOR_SLOT, FOR_MEMBER, FOR_LINK, KINDS };

typedef struct {
  Arena *arena;
  int *slot_times, *term_times; // the latter plus one
  LIST(Stage) stages;
  RowBuilder by_time;
} Schedule;

static int add_stage(Schedule *schedule, int time, Stage stage) {
  rows_add(&schedule->by_time, time, schedule->stages.count);
  PUSH(schedule->arena, schedule->stages, stage);
  return schedule->stages.count - 1;
}

// When the last slot that it reads has its value.
static int time_of(Schedule *schedule, const Term *term) {
  int *known = &schedule->term_times[term->id];
  if (!*known) {
    int time = term->op == TERM_SLOT ? schedule->slot_times[term->value] : 0;
    for (int i = 0; i < term->count; i++)
      time =
          time_of(schedule, term->operands[i]) > time ? time_of(schedule, term->operands[i]) : time;
    *known = time + 1;
  }
  return *known - 1;
}

// A link must be decided no sooner than its ends.
static Ints schedule_network(Schedule *schedule, const Term *network) {
  static const int BOOLS[] = {0, 1};
  Ints stages = {0};
  int size = network_size(network), *times = NEW_ARRAY(schedule->arena, int, network->count);
  for (int i = 0; i < network->count; i++) {
    Term *term = network->operands[i];
    int own = times[i] = time_of(schedule, term);
    Link link = i < size ? (Link){i, i, term} : network_link(network, i - size);
    int ends = times[link.a] > times[link.b] ? times[link.a] : times[link.b];
    bool needs_step = own && (term->first_slot != term->last_slot || own < ends);
    if (needs_step)
      times[i] = (own > ends ? own : ends) / KINDS * KINDS + (i < size ? FOR_MEMBER : FOR_LINK);
    int stage = needs_step
                    ? add_stage(schedule, times[i], (Stage){-1, -1, {(int *)BOOLS, 2, 0}, term})
                    : -1;
    PUSH(schedule->arena, stages, stage);
  }
  return stages;
}

static void add_steps_by_value(Steps *steps, Arena *arena) {
  const Survey *survey = steps->survey;
  Ints slots = survey->distinct;
  int size = (int)survey->problem->model->slots.items[slots.items[0]].size, used = 0;
  steps->first_by_value = steps->stages.count;
  for (int value = 0; value < size; value++)
    PUSH(arena, steps->stages, (Stage){.slot = -1, .value = value});
  Stage *stages = steps->stages.items + steps->first_by_value;
  for (int i = 0; i < slots.count; i++)
    for (int j = 0; j < survey->values[slots.items[i]].count; j++)
      PUSH(arena, stages[survey->values[slots.items[i]].items[j]].ways, slots.items[i]);
  for (int value = 0; value < size; value++)
    used += stages[value].ways.count > 0;
  for (int value = 0; value < size; value++)
    if (used > slots.count || !stages[value].ways.count)
      PUSH(arena, stages[value].ways, -1);
}

static void sort_stages(Steps *steps, Schedule *schedule, int times) {
  Rows sorted = rows_finish(schedule->arena, &schedule->by_time, times);
  int *step_of_stage = NEW_ARRAY(schedule->arena, int, schedule->stages.count);
  for (int slot = 0; slot < steps->survey->slots; slot++)
    steps->step_of[slot] = -1;
  for (int step = 0; step < schedule->stages.count; step++) {
    Stage stage = schedule->stages.items[sorted.items[step]];
    step_of_stage[sorted.items[step]] = step;
    if (stage.slot >= 0)
      steps->step_of[stage.slot] = step;
    PUSH(schedule->arena, steps->stages, stage);
  }
  for (Ints *reads = steps->reads; reads < steps->reads + steps->survey->networks.count; reads++)
    for (int i = 0; i < reads->count; i++)
      reads->items[i] = reads->items[i] < 0 ? -1 : step_of_stage[reads->items[i]];
}

// Step 0 has one way. What no slot decides happens there.
static void schedule_steps(Steps *steps, Arena *arena, Ints order, bool by_value) {
  const Survey *survey = steps->survey;
  Schedule schedule = {arena, NEW_ARRAY(arena, int, survey->slots),
                       NEW_ARRAY(arena, int, survey->problem->model->terms->count),
                       .by_time.arena = arena};
  bool *is_by_value = NEW_ARRAY(arena, bool, survey->slots);
  for (int i = 0; by_value && i < survey->distinct.count; i++)
    is_by_value[survey->distinct.items[i]] = true;
  add_stage(&schedule, 0, (Stage){-1, -1, {NEW(arena, int), 1, 0}, NULL});
  for (int i = 0; i < order.count; i++) {
    int slot = order.items[i], time = schedule.slot_times[slot] = KINDS * (i + 1) + FOR_SLOT;
    if (!is_by_value[slot])
      add_stage(&schedule, time, (Stage){slot, -1, survey->values[slot], NULL});
  }
  for (int i = 0; i < survey->networks.count; i++)
    steps->reads[i] = schedule_network(&schedule, survey->networks.items[i]);
  sort_stages(steps, &schedule, KINDS * (order.count + 1));
  if (by_value)
    add_steps_by_value(steps, arena);
}

static int twin_count(const Survey *survey) {
  return survey->twins ? survey->problem->formula->inputs : 0;
}

void steps_open(Steps *steps, Arena *arena, const Survey *survey, Ints order, bool by_value) {
  int terms = survey->problem->model->terms->count;
  *steps = (Steps){.survey = survey,
                   .step_of = NEW_ARRAY(arena, int, survey->slots),
                   .reads = NEW_ARRAY(arena, Ints, survey->networks.count),
                   .functions = NEW_ARRAY(arena, Function, terms),
                   .is_known = NEW_ARRAY(arena, bool, terms)};
  schedule_steps(steps, arena, order, by_value);
  int *ways = NEW_ARRAY(arena, int, steps->stages.count);
  for (int step = 0; step < steps->stages.count; step++)
    ways[step] = steps->stages.items[step].ways.count;
  steps->diagrams = diagrams_new(arena, ways, steps->stages.count);
  steps->diagrams.work = (uint64_t)terms * 10;
  steps->rule_count = survey->rules.count + twin_count(survey) + steps->stages.count +
                      (by_value ? survey->distinct.count : 0);
}

static bool goes_by_value(const Steps *steps, int slot) {
  return steps->step_of[slot] < 0 && steps->survey->values[slot].count > 1;
}

// `then` if the step of the value chooses the slot.
static Function if_chosen(Steps *steps, int slot, int value, Function then, Function otherwise) {
  int step = steps->first_by_value + value, way = 0;
  Ints ways = steps->stages.items[step].ways;
  while (way < ways.count && ways.items[way] != slot)
    way++;
  return diagram_branch(&steps->diagrams, step, way, then, otherwise);
}

static Function own_function(Steps *steps, int step) {
  Ints ways = steps->stages.items[step].ways;
  for (int way = 0; way < ways.count; way++)
    diagram_push(&steps->diagrams, diagram_constant(ways.items[way]));
  return diagram_finish(&steps->diagrams, step);
}

// A slot that goes by value has the first that chooses it. Another rule says that just one does.
static Function slot_function(Steps *steps, int slot) {
  if (steps->step_of[slot] >= 0)
    return own_function(steps, steps->step_of[slot]);
  Ints values = steps->survey->values[slot];
  Function function = diagram_constant(values.items[values.count - 1]);
  for (int i = values.count - 2; i >= 0; i--)
    function = if_chosen(steps, slot, values.items[i], diagram_constant(values.items[i]), function);
  return function;
}

static Function has_value(Steps *steps, int slot, int64_t value) {
  return goes_by_value(steps, slot)
             ? if_chosen(steps, slot, (int)value, diagram_constant(1), diagram_constant(0))
             : diagram_apply(&steps->diagrams, TERM_EQUAL, slot_function(steps, slot),
                             diagram_constant(value));
}

static Function is_chosen_once(Steps *steps, int slot) {
  Ints values = steps->survey->values[slot];
  Function once = diagram_constant(0), never = diagram_constant(1);
  for (int i = values.count - 1; i >= 0; i--) {
    once = if_chosen(steps, slot, values.items[i], never, once);
    never = if_chosen(steps, slot, values.items[i], diagram_constant(0), never);
  }
  return once;
}

// The operands' functions may be overwritten.
static Function function_by_op(Diagrams *diagrams, const Term *term, Function *parts) {
  switch (term->op) {
  case TERM_NOT: return diagram_apply(diagrams, TERM_EQUAL, parts[0], diagram_constant(0));
  case TERM_TABLE: return diagram_look_up(diagrams, parts[0], term->table);
  case TERM_AND:
  case TERM_ADD: return diagram_fold(diagrams, term->op, parts, term->count);
  case TERM_PICK:
    for (int i = 1; i < term->count; i++)
      parts[i] = diagram_apply(
          diagrams, TERM_MULTIPLY,
          diagram_apply(diagrams, TERM_EQUAL, parts[0], diagram_constant(i - 1)), parts[i]);
    return diagram_fold(diagrams, TERM_ADD, parts + 1, term->count - 1);
  case TERM_WHICH:
    for (int i = 0; i < term->count; i++)
      parts[i] = i <= term->low
                     ? diagram_constant(term->low)
                     : diagram_apply(diagrams, TERM_MULTIPLY, parts[i], diagram_constant(i));
    return diagram_fold(diagrams, TERM_MAX, parts, term->count);
  default: return diagram_apply(diagrams, term->op, parts[0], parts[1]);
  }
}

static Function function_of(Steps *steps, const Term *term);

static Function make_function(Steps *steps, const Term *term) {
  Diagrams *diagrams = &steps->diagrams;
  if (term->op == TERM_SLOT)
    return slot_function(steps, (int)term->value);
  if (term->op == TERM_EQUAL && term->operands[0]->op == TERM_SLOT &&
      term_is_const(term->operands[1]) && goes_by_value(steps, term->last_slot))
    return has_value(steps, term->last_slot, term->operands[1]->value);
  for (int i = 0; i < term->count && !diagrams->is_interrupted; i++)
    function_of(steps, term->operands[i]);
  if (diagrams->is_interrupted)
    return diagram_constant(0);
  Function *parts = NEW_ARRAY(diagrams->arena, Function, term->count);
  for (int i = 0; i < term->count; i++)
    parts[i] = function_of(steps, term->operands[i]);
  diagrams->work += 30 * (uint64_t)term->count;
  return function_by_op(diagrams, term, parts);
}

static Function function_of(Steps *steps, const Term *term) {
  if (term_is_const(term))
    return diagram_constant(term->value);
  if (!steps->is_known[term->id]) {
    steps->functions[term->id] = make_function(steps, term);
    steps->is_known[term->id] = !steps->diagrams.is_interrupted;
  }
  return steps->functions[term->id];
}

static Function input_function(Steps *steps, int input) {
  Meaning meaning = steps->survey->problem->meanings[input];
  return has_value(steps, meaning.slot, meaning.weight);
}

// The addends that read one step are taken together.
static void add_long_sum(Steps *steps, const Term *sum, int64_t least, int64_t most) {
  Diagrams *diagrams = &steps->diagrams;
  for (int i = 0; i < sum->count && !diagrams->is_interrupted; i++)
    function_of(steps, sum->operands[i]);
  if (diagrams->is_interrupted)
    return;
  LongSum made = {0}, simple = {0};
  PUSH(diagrams->arena, simple.addends, diagram_constant(0));
  for (int i = 0; i < sum->count; i++) {
    Function addend = function_of(steps, sum->operands[i]);
    LongSum *kind = diagram_reads_one_step(diagrams, addend.node) ? &simple : &made;
    PUSH(diagrams->arena, kind->addends, addend);
  }
  Function rest = diagram_fold(diagrams, TERM_ADD, simple.addends.items, simple.addends.count);
  PUSH(diagrams->arena, made.addends, rest);
  int base = 0;
  for (int i = 0; i < made.addends.count; i++) {
    base += made.addends.items[i].offset;
    made.addends.items[i].offset = 0;
  }
  made.least = least > base ? (int)(least - base) : 0;
  made.most = (int)(most - base);
  if (!diagrams->is_interrupted)
    PUSH(diagrams->arena, steps->sums, made);
}

static Function stated_rule(Steps *steps, Term *rule) {
  const Term *sum = long_sum_in(rule);
  if (!sum)
    return function_of(steps, rule);
  int64_t bound = (rule->op == TERM_NOT ? rule->operands[0] : rule)->operands[1]->value;
  add_long_sum(steps, sum, rule->op == TERM_LESS ? sum->low : bound,
               rule->op == TERM_NOT ? sum->high : bound - (rule->op == TERM_LESS));
  return diagram_constant(true);
}

static Function make_rule(Steps *steps, int number) {
  const Survey *survey = steps->survey;
  if (number < survey->rules.count)
    return stated_rule(steps, survey->rules.items[number]);
  number -= survey->rules.count;
  if (number < twin_count(survey)) {
    Function input = input_function(steps, number + 1);
    return diagram_apply(&steps->diagrams, TERM_EQUAL, input,
                         input_function(steps, survey->twins[number + 1]));
  }
  number -= twin_count(survey);
  if (number >= steps->stages.count)
    return is_chosen_once(steps, survey->distinct.items[number - steps->stages.count]);
  const Term *term = steps->stages.items[number].term;
  if (!term)
    return diagram_constant(true);
  Function truth = function_of(steps, term);
  return diagram_apply(&steps->diagrams, TERM_EQUAL, own_function(steps, number), truth);
}

bool steps_make_rules(Steps *steps) {
  while (steps->rules.count < steps->rule_count) {
    Function rule = make_rule(steps, steps->rules.count);
    if (steps->diagrams.is_interrupted)
      return false;
    PUSH(steps->diagrams.arena, steps->rules, rule);
  }
  return true;
}

Function steps_operand(Steps *steps, int network, int operand) {
  int step = steps->reads[network].items[operand];
  diagrams_allow(&steps->diagrams, INT64_MAX);
  return step >= 0 ? own_function(steps, step)
                   : function_of(steps, steps->survey->networks.items[network]->operands[operand]);
}
