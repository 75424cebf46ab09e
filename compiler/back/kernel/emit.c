// From a tree of tests to kernel instructions.
//
// A term is computed where it is first needed, and reused wherever that place
// has been passed. Costly terms that several branches need go before them all.
#include <stdlib.h>

#include "compiler/back/kernel/tree.h"

enum { WORTH_HOISTING = 5, FEW_WORDS = 4 };

typedef struct {
  int reg;              // 0 while the term is not at hand
  int users, last_user; // branches that need it
  int weight;           // of what is not hoisted; 0 until it is known
} Use;

struct KernelBuilder {
  Arena *arena;
  Terms *terms;
  const Model *model;
  LIST(Use) uses; // by term id
  LIST(uint64_t) constants;
  LIST(bool) is_constant;
  LIST(KernelTable) tables, lists;
  LIST(Instruction) code;
  Strings remarks;
  TermList at_hand; // in the order computed
  int user_count;
  bool first_only;
};

static Use *use_of(KernelBuilder *builder, const Term *term) {
  while (builder->uses.count <= term->id)
    PUSH(builder->arena, builder->uses, (Use){0});
  return &builder->uses.items[term->id];
}

static int new_register(KernelBuilder *builder, bool is_constant, uint64_t value) {
  PUSH(builder->arena, builder->constants, value);
  PUSH(builder->arena, builder->is_constant, is_constant);
  return builder->constants.count - 1;
}

// Returns the instruction's place.
static int add(KernelBuilder *builder, Instruction instruction) {
  PUSH(builder->arena, builder->code, instruction);
  PUSH(builder->arena, builder->remarks, NULL);
  return builder->code.count - 1;
}

// Returns the register of the result.
static int compute(KernelBuilder *builder, Opcode op, int a, int b, int c, int extra) {
  int result = new_register(builder, false, 0);
  add(builder, (Instruction){op, result, a, b, c, extra});
  return result;
}

static int table_number(KernelBuilder *builder, const Table *table) {
  for (int i = builder->tables.count - 1; i >= 0; i--)
    if (builder->tables.items[i].values == table->values)
      return i;
  PUSH(builder->arena, builder->tables, (KernelTable){table->values, table->count});
  return builder->tables.count - 1;
}

static int64_t *new_list(KernelBuilder *builder, int count) {
  int64_t *values = NEW_ARRAY(builder->arena, int64_t, count);
  PUSH(builder->arena, builder->lists, (KernelTable){values, count});
  return values;
}

static int value(KernelBuilder *builder, Term *term);

static int on_operands(KernelBuilder *builder, Opcode op, const Term *term) {
  int registers[3] = {0};
  for (int i = 0; i < term->count; i++)
    registers[i] = value(builder, term->operands[i]);
  return compute(builder, op, registers[0], registers[1], registers[2],
                 term->table ? table_number(builder, term->table) : (int)term->value);
}

static int chain(KernelBuilder *builder, Opcode op, const Term *term, bool negated) {
  int result = 0;
  for (int i = 0; i < term->count; i++) {
    int next =
        value(builder, negated ? term_not(builder->terms, term->operands[i]) : term->operands[i]);
    result = i ? compute(builder, op, result, next, 0, 0) : next;
  }
  return result;
}

static int negation(KernelBuilder *builder, const Term *term) {
  const Term *inner = term->operands[0];
  int negated = 0;
  for (int i = 0; inner->op == TERM_AND && i < inner->count; i++)
    negated += inner->operands[i]->op == TERM_NOT;
  if (inner->op == TERM_EQUAL || inner->op == TERM_LESS)
    return on_operands(builder, inner->op == TERM_EQUAL ? CODE_UNEQUAL : CODE_AT_LEAST, inner);
  return 2 * negated > inner->count ? chain(builder, CODE_OR, inner, true)
                                    : on_operands(builder, CODE_NOT, term);
}

static int equality(KernelBuilder *builder, const Term *term) {
  const Term *left = term->operands[0];
  if (left->op != TERM_BIT_AND)
    return on_operands(builder, CODE_EQUAL, term);
  int word = value(builder, left->operands[0]), mask = value(builder, left->operands[1]);
  return compute(builder, CODE_MATCH, word, mask, value(builder, term->operands[1]), 0);
}

static int sum(KernelBuilder *builder, const Term *term) {
  int result = value(builder, term->operands[0]);
  for (int i = 1; i < term->count; i++) {
    Term *part = term->operands[i];
    const Term *factor = part->op == TERM_MULTIPLY ? part->operands[1] : part;
    bool subtracts = term_is_const(factor) && factor->value < 0 && term_is_exact(part);
    result = compute(builder, subtracts ? CODE_SUBTRACT : CODE_ADD, result,
                     value(builder, subtracts ? term_times(builder->terms, part, -1) : part), 0, 0);
  }
  return result;
}

static int pick(KernelBuilder *builder, const Term *term) {
  int *registers = NEW_ARRAY(builder->arena, int, term->count);
  for (int i = 0; i < term->count; i++)
    registers[i] = value(builder, term->operands[i]);
  if (term->count == 3)
    return compute(builder, CODE_SELECT, registers[0], registers[2], registers[1], 0);
  int64_t *options = new_list(builder, term->count - 1);
  for (int i = 1; i < term->count; i++)
    options[i - 1] = registers[i];
  return compute(builder, CODE_PICK, registers[0], 0, 0, builder->lists.count - 1);
}

// Selecting, and not adding, keeps the result in range even where several operands hold.
static int which(KernelBuilder *builder, const Term *term) {
  int result = value(builder, term_const(builder->terms, term->low));
  for (int64_t i = term->low + 1; i <= term->high; i++)
    if (!term_is_false(term->operands[i])) {
      int holds = value(builder, term->operands[i]);
      result = compute(builder, CODE_SELECT, holds, value(builder, term_const(builder->terms, i)),
                       result, 0);
    }
  return result;
}

static int lower_term(KernelBuilder *builder, const Term *term) {
  static const Opcode direct[] = {
      [TERM_WORD] = CODE_LOAD,         [TERM_CALL] = CODE_CALL,
      [TERM_LESS] = CODE_LESS,         [TERM_MULTIPLY] = CODE_MULTIPLY,
      [TERM_DIVIDE] = CODE_DIVIDE,     [TERM_MODULO] = CODE_MODULO,
      [TERM_MIN] = CODE_MIN,           [TERM_MAX] = CODE_MAX,
      [TERM_TABLE] = CODE_TABLE,       [TERM_FIELD] = CODE_FIELD,
      [TERM_BIT_AND] = CODE_AND,       [TERM_BIT_OR] = CODE_OR,
      [TERM_BIT_XOR] = CODE_XOR,       [TERM_SHIFT_LEFT] = CODE_SHIFT_LEFT,
      [TERM_POPCOUNT] = CODE_POPCOUNT, [TERM_FLOOD] = CODE_FLOOD,
  };
  switch (term->op) {
  case TERM_CONST: return new_register(builder, true, (uint64_t)term->value);
  case TERM_NOT: return negation(builder, term);
  case TERM_AND: return chain(builder, CODE_AND, term, false);
  case TERM_EQUAL: return equality(builder, term);
  case TERM_ADD: return sum(builder, term);
  case TERM_PICK: return pick(builder, term);
  case TERM_WHICH: return which(builder, term);
  default: return on_operands(builder, direct[term->op], term);
  }
}

static int value(KernelBuilder *builder, Term *term) {
  if (term == builder->terms->zero || use_of(builder, term)->reg)
    return use_of(builder, term)->reg;
  int reg = lower_term(builder, term);
  if (!term_is_const(term))
    PUSH(builder->arena, builder->at_hand, term);
  return use_of(builder, term)->reg = reg;
}

static void forget_since(KernelBuilder *builder, int count) {
  while (builder->at_hand.count > count)
    use_of(builder, builder->at_hand.items[--builder->at_hand.count])->reg = 0;
}

static void note_use(KernelBuilder *builder, Term *term, TermList *seen) {
  Use *use = use_of(builder, term);
  if (term_is_const(term) || use->last_user == builder->user_count)
    return;
  use->last_user = builder->user_count;
  bool is_new = use->users++ == 0;
  for (int i = 0; i < term->count; i++)
    note_use(builder, term->operands[i], seen);
  if (is_new)
    PUSH(builder->arena, *seen, term);
}

// Each inner branch of the root, and each case of a switch, is a user of its own.
static void note_uses(KernelBuilder *builder, const Branch *branch, bool splits, TermList *seen) {
  for (int i = 0; i < branch->tests.count; i++)
    note_use(builder, branch->tests.items[i], seen);
  for (int i = 0; i < branch->record.count; i++)
    note_use(builder, branch->record.items[i], seen);
  if (branch->subject)
    note_use(builder, branch->subject, seen);
  for (int i = 0; i < branch->inner.count; i++) {
    builder->user_count += splits || branch->subject;
    note_uses(builder, branch->inner.items[i], false, seen);
  }
}

// Bitboards and input words are hoisted even where the first record ends the work, or only one
// case of a switch runs; other terms would then be computed in vain.
static void hoist(KernelBuilder *builder, const Branch *root, int in_words) {
  TermList seen = {0};
  note_uses(builder, root, true, &seen);
  bool runs_many = !builder->first_only && root->inner.count > 1;
  for (int i = 0; i < seen.count; i++) {
    Term *term = seen.items[i];
    int weight = term->count > 2 ? term->count - 1 : 1;
    for (int j = 0; j < term->count && weight < WORTH_HOISTING; j++)
      weight += use_of(builder, term->operands[j])->weight;
    bool is_shared = use_of(builder, term)->users > 1 && !term->calls;
    bool is_bitboard = term->op == TERM_BIT_OR && builder->model->puzzle->question->is_play;
    bool hoists = term->op == TERM_WORD
                      ? in_words <= FEW_WORDS
                      : is_shared && (is_bitboard || (runs_many && weight >= WORTH_HOISTING));
    if (hoists)
      value(builder, term);
    use_of(builder, term)->weight = hoists ? 0 : weight;
  }
  for (int i = 0; i < seen.count; i++)
    use_of(builder, seen.items[i])->users = 0;
}

// A long state is copied whole and then patched.
static void emit_record(KernelBuilder *builder, const Branch *leaf) {
  int copied = 0, first = builder->code.count;
  for (int i = 0; leaf->record.count > FEW_WORDS && i < leaf->record.count; i++)
    copied = leaf->record.items[i]->op == TERM_WORD && leaf->record.items[i]->value == i ? i + 1
                                                                                         : copied;
  if (copied)
    add(builder, (Instruction){.op = CODE_COPY, .extra = copied});
  for (int i = 0; i < leaf->record.count; i++)
    if (i >= copied || leaf->record.items[i]->op != TERM_WORD || leaf->record.items[i]->value != i)
      add(builder,
          (Instruction){.op = CODE_STORE, .a = value(builder, leaf->record.items[i]), .extra = i});
  add(builder, (Instruction){.op = CODE_EMIT});
  builder->remarks.items[first] = leaf->remark;
  if (builder->first_only)
    add(builder, (Instruction){.op = CODE_NEXT});
}

static size_t emit_branch(KernelBuilder *builder, const Branch *branch);

static size_t emit_switch(KernelBuilder *builder, const Branch *branch) {
  int subject = value(builder, branch->subject), size = (int)branch->subject->high + 1;
  int64_t *targets = new_list(builder, size);
  add(builder, (Instruction){.op = CODE_SWITCH, .a = subject, .extra = builder->lists.count - 1});
  int *breaks = NEW_ARRAY(builder->arena, int, branch->inner.count), count = 0;
  size_t most = 0;
  for (int i = 0; i < branch->inner.count && branch->inner.items[i]->value < size; i++) {
    int at_hand = builder->at_hand.count;
    targets[branch->inner.items[i]->value] =
        add(builder, (Instruction){.op = CODE_CASE, .extra = (int)branch->inner.items[i]->value});
    size_t records = emit_branch(builder, branch->inner.items[i]);
    most = records > most ? records : most;
    breaks[count++] = add(builder, (Instruction){.op = CODE_BREAK});
    forget_since(builder, at_hand);
  }
  int end = add(builder, (Instruction){.op = CODE_END});
  for (int i = 0; i < count; i++)
    builder->code.items[breaks[i]].extra = end;
  for (int i = 0; i < size; i++)
    targets[i] = targets[i] ? targets[i] : end;
  return most;
}

// Tests in a row, which share one END.
typedef struct {
  LIST(int) places;
  int at_hand; // when the first was made
} Exits;

static void add_exit(KernelBuilder *builder, Exits *exits, int unless) {
  exits->at_hand = exits->places.count ? exits->at_hand : builder->at_hand.count;
  PUSH(builder->arena, exits->places, add(builder, (Instruction){.op = CODE_IF, .a = unless}));
}

// A range does not know that both factors of a square are one number.
static int64_t least_value(const Term *term) {
  if (term->op != TERM_MULTIPLY || term->low >= 0)
    return term->low;
  const Term *a = term->operands[0], *b = term->operands[1];
  return a == b || (b->low >= 0 && least_value(a) >= 0) ? 0 : term->low;
}

static int compare_spreads(const void *left, const void *right) {
  const Term *a = *(Term *const *)left, *b = *(Term *const *)right;
  int64_t own = a->high - least_value(a), other = b->high - least_value(b);
  return own != other ? (own > other ? -1 : 1) : a->id - b->id;
}

// Whether it has several costly operands, and no part of it can overflow.
static bool is_long_sum(KernelBuilder *builder, const Term *term) {
  enum { COSTLY_DEPTH = 4, FEWEST = 4 };
  if (term->op != TERM_ADD || use_of(builder, term)->reg)
    return false;
  int costly = 0;
  for (int i = 0; i < term->count; i++) {
    const Term *part = term->operands[i];
    if (part->low < -TERM_LIMIT / term->count / 2 || part->high > TERM_LIMIT / term->count / 2)
      return false;
    costly += part->depth >= COSTLY_DEPTH && !use_of(builder, part)->reg;
  }
  return costly >= FEWEST;
}

// Adds up the widest operands first, and leaves once the least of the rest would pass the limit.
static void sum_within(KernelBuilder *builder, Exits *exits, Term *sum, Term *limit) {
  enum { BETWEEN_EXITS = 12 }; // instructions
  Term **parts = arena_copy(builder->arena, sum->operands, sizeof(Term *) * (size_t)sum->count);
  qsort(parts, (size_t)sum->count, sizeof(Term *), compare_spreads);
  int64_t rest = 0, most = 0;
  for (int i = 0; i < sum->count; i++)
    rest += least_value(parts[i]);
  int ceiling = value(builder, limit), total = 0, last_exit = builder->code.count;
  for (int i = 0; i < sum->count; i++) {
    int part = value(builder, parts[i]);
    total = i ? compute(builder, CODE_ADD, total, part, 0, 0) : part;
    rest -= least_value(parts[i]);
    most += parts[i]->high;
    if (builder->code.count - last_exit < BETWEEN_EXITS || i + 2 >= sum->count ||
        most + rest <= limit->low)
      continue;
    int least = rest ? compute(builder, CODE_ADD, total,
                               value(builder, term_const(builder->terms, rest)), 0, 0)
                     : total;
    add_exit(builder, exits, compute(builder, CODE_AT_LEAST, ceiling, least, 0, 0));
    last_exit = builder->code.count;
  }
  PUSH(builder->arena, builder->at_hand, sum);
  use_of(builder, sum)->reg = total;
}

static void emit_test(KernelBuilder *builder, Exits *exits, Term *test) {
  bool is_negated = test->op == TERM_NOT;
  const Term *order = is_negated ? test->operands[0] : test;
  bool is_limit = order->op == TERM_LESS || test->op == TERM_EQUAL;
  if (is_limit && !test->calls && !builder->model->omits_word_arithmetic &&
      is_long_sum(builder, order->operands[is_negated]))
    sum_within(builder, exits, order->operands[is_negated], order->operands[!is_negated]);
  add_exit(builder, exits, value(builder, test));
}

// Returns the most records that one input can give.
static size_t emit_branch(KernelBuilder *builder, const Branch *branch) {
  Exits exits = {0};
  for (int i = 0; i < branch->tests.count; i++)
    emit_test(builder, &exits, branch->tests.items[i]);
  size_t most = branch->subject ? emit_switch(builder, branch) : branch->record.count > 0;
  if (branch->record.count)
    emit_record(builder, branch);
  for (int i = 0; !branch->subject && i < branch->inner.count; i++)
    most += emit_branch(builder, branch->inner.items[i]);
  if (branch->tests.count == 0)
    return most;
  int end = add(builder, (Instruction){.op = CODE_END});
  for (int i = 0; i < exits.places.count; i++)
    builder->code.items[exits.places.items[i]].extra = end;
  forget_since(builder, exits.at_hand);
  return most;
}

KernelBuilder *emit_begin(Model *model) {
  KernelBuilder *builder = NEW(model->arena, KernelBuilder);
  builder->arena = model->arena;
  builder->terms = model->terms;
  builder->model = model;
  new_register(builder, true, 0);
  return builder;
}

KernelFunction emit_function(KernelBuilder *builder, const Branch *root, int in_words,
                             int out_words, bool first_only) {
  builder->code.items = NULL;
  builder->code.count = 0;
  builder->remarks = (Strings){0};
  builder->first_only = first_only;
  hoist(builder, root, in_words);
  size_t most = emit_branch(builder, root);
  add(builder, (Instruction){.op = CODE_NEXT});
  forget_since(builder, 0);
  return (KernelFunction){builder->code.items, builder->remarks.items,
                          builder->code.count, in_words,
                          out_words,           first_only ? 1 : most};
}

void emit_end(KernelBuilder *builder, Kernel *kernel) {
  kernel->register_count = builder->constants.count;
  kernel->constants = builder->constants.items;
  kernel->is_constant = builder->is_constant.items;
  kernel->tables = builder->tables.items;
  kernel->table_count = builder->tables.count;
  kernel->lists = builder->lists.items;
}
