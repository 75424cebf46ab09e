// Terms that read one or two small slots are tabulated, whatever their shape. So every spelling
// of a rule between two unknowns becomes the same pairs of values that exclude each other.
#include "compiler/forms/ground/grounder.h"
#include "runtime/machine/words.h"

static bool reads_only(const Term *part, const Term *whole) {
  return part->last_slot < 0 ||
         ((part->first_slot == whole->first_slot || part->first_slot == whole->last_slot) &&
          (part->last_slot == whole->first_slot || part->last_slot == whole->last_slot));
}

static bool is_plain(TermOp op) {
  return op == TERM_CONST || op == TERM_SLOT || (op >= TERM_NOT && op <= TERM_TABLE);
}

static Support support_of(Grounder *grounder, const Term *term) {
  TermNote *note = grounder_note(grounder, term);
  if (note->support == SUPPORT_UNSEEN) {
    Support widest = is_plain(term->op) && term_is_exact(term) ? SUPPORT_NARROW : SUPPORT_ODD;
    for (int i = 0; widest != SUPPORT_ODD && i < term->count; i++) {
      Support part = support_of(grounder, term->operands[i]);
      part = part == SUPPORT_NARROW && !reads_only(term->operands[i], term) ? SUPPORT_WIDE : part;
      widest = part > widest ? part : widest;
    }
    note->support = widest;
  }
  return note->support;
}

bool ground_is_plain(Grounder *grounder, const Term *term) {
  return support_of(grounder, term) != SUPPORT_ODD;
}

bool ground_is_narrow(Grounder *grounder, Term *term, Choice slots[2]) {
  static const Lit always[] = {LIT_TRUE};
  static const int64_t zero[] = {0};
  if (term->last_slot < 0 || support_of(grounder, term) != SUPPORT_NARROW)
    return false;
  const Linear *first = &grounder->slots[term->first_slot],
               *last = &grounder->slots[term->last_slot];
  if (first->choices.count != 1 || last->choices.count != 1)
    return false;
  slots[0] = first->choices.items[0];
  slots[1] = first == last ? (Choice){1, always, zero} : last->choices.items[0];
  return slots[0].count * slots[1].count <= MOST_PAIRS;
}

int64_t ground_apply(TermOp op, int64_t a, int64_t b) {
  switch (op) {
  case TERM_EQUAL: return a == b;
  case TERM_LESS: return a < b;
  case TERM_AND: return a && b;
  case TERM_ADD: return (int64_t)((uint64_t)a + (uint64_t)b);
  case TERM_MULTIPLY: return (int64_t)((uint64_t)a * (uint64_t)b);
  case TERM_DIVIDE: return (int64_t)floor_divide((uint64_t)a, (uint64_t)b);
  case TERM_MODULO: return (int64_t)floor_modulo((uint64_t)a, (uint64_t)b);
  case TERM_MIN: return a < b ? a : b;
  default: return a < b ? b : a;
  }
}

typedef struct {
  Grounder *grounder;
  int first_slot; // its value comes first, and any other slot's second; -1 if they go by slot
  const int64_t *values;
} Point;

static int64_t value_at(const Point *point, const Term *term);

static int64_t value_by_op(const Point *point, const Term *term) {
  int64_t value = value_at(point, term->operands[0]);
  switch (term->op) {
  case TERM_NOT: return !value;
  case TERM_TABLE: return term->table->values[value];
  case TERM_PICK: return value_at(point, term->operands[1 + value]);
  case TERM_WHICH:
    value = term->high;
    while (value > term->low && !value_at(point, term->operands[value]))
      value--;
    return value;
  default:
    for (int i = 1; i < term->count; i++)
      value = ground_apply(term->op, value, value_at(point, term->operands[i]));
    return value;
  }
}

static int64_t value_at(const Point *point, const Term *term) {
  if (term_is_const(term))
    return term->value;
  if (term->op == TERM_SLOT)
    return point->values[point->first_slot < 0 ? term->value : term->value != point->first_slot];
  TermNote *note = grounder_note(point->grounder, term);
  if (note->stamp != point->grounder->stamp) {
    note->value = value_by_op(point, term);
    note->stamp = point->grounder->stamp;
    point->grounder->steps++;
  }
  return note->value;
}

int64_t ground_evaluate(Grounder *grounder, Term *term, int64_t first, int64_t second) {
  grounder->stamp++;
  return value_at(&(Point){grounder, term->first_slot, (int64_t[]){first, second}}, term);
}

bool ground_all_hold(Grounder *grounder, TermList rules, const int64_t *values) {
  grounder->stamp++;
  for (int i = 0; i < rules.count; i++)
    if (!value_at(&(Point){grounder, -1, values}, rules.items[i]))
      return false;
  return true;
}

// One value of a slot either excludes a few of the other's, or needs one of a few.
static void require_line(Grounder *grounder, Lit lit, const Choice *other, const bool *allowed,
                         int stride) {
  enum { FEW_VALUES = 32 };
  Formula *formula = grounder->formula;
  Lits *support = &formula->scratch;
  support->count = 0;
  for (int i = 0; i < other->count; i++)
    if (allowed[i * stride])
      PUSH(grounder->arena, *support, other->lits[i]);
  bool needs_few = 2 * support->count <= other->count;
  for (int i = 0; i < other->count && support->count; i++)
    if (!allowed[i * stride] && (!needs_few || other->count <= FEW_VALUES))
      formula_some(formula, LITS(lit_not(lit), lit_not(other->lits[i])));
  PUSH(grounder->arena, *support, lit_not(lit));
  if (needs_few)
    formula_some(formula, *support);
}

void ground_require_table(Grounder *grounder, Term *rule, const Choice slots[2]) {
  int height = slots[0].count, width = slots[1].count;
  bool *allowed = NEW_ARRAY(grounder->arena, bool, height *width);
  for (int a = 0; a < height && grounder_spend(grounder, width); a++)
    for (int b = 0; b < width; b++)
      allowed[a * width + b] = ground_evaluate(grounder, rule, a, b);
  for (int a = 0; a < height && !grounder->stuck; a++)
    require_line(grounder, slots[0].lits[a], &slots[1], allowed + a * width, 1);
  for (int b = 0; b < width && width > 1 && !grounder->stuck; b++)
    require_line(grounder, slots[1].lits[b], &slots[0], allowed + b, width);
}
