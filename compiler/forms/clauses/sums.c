// Encodes bounds on sums.
//
// A sum with few values is a totalizer (Bailleux and Boufkhad 2003): a tree whose nodes say in
// unary what their part adds up to. A node's outputs are made only as bounds ask for them. A sum
// with many values is added in binary, which is small but propagates little.
#include "compiler/forms/clauses/cnf.h"

enum { LARGEST_UNARY = 1 << 15, MOST_UNARY_CLAUSES = 4 << 20, WORD_BITS = 63 };

typedef struct Part {
  struct Part *left, *right;
  int count;
  int64_t *values; // that it can have, ascending from 0
  int *outputs;    // by value: that it is reached; 0 until it is made
} Part;

typedef struct Counter {
  Part *root;
  int *bits; // the least first
} Counter;

// The literals of a choice are put in order: each value has an output that the next implies.
static Part *new_leaf(Cnf *cnf, const Sum *sum, int choice) {
  int first = sum->choices.starts[choice], length = row_length(sum->choices, choice);
  Part *part = NEW(cnf->arena, Part);
  part->values = NEW_ARRAY(cnf->arena, int64_t, length);
  part->outputs = NEW_ARRAY(cnf->arena, int, length + 1);
  for (int i = first; i < first + length; i++)
    if (i == first || sum->weights[i] > sum->weights[i - 1]) {
      part->values[part->count] = sum->weights[i];
      part->outputs[part->count] = i == first    ? cnf->truth
                                   : length == 2 ? cnf_number(cnf, sum->choices.items[i])
                                                 : cnf_variable(cnf);
      part->count++;
    }
  part->outputs[part->count] = -cnf->truth;
  int *reasons = NEW_ARRAY(cnf->arena, int, length + 2);
  for (int v = 0, i = first; v < part->count && length > 2; v++) {
    int count = 0;
    for (; i < first + length && sum->weights[i] == part->values[v]; i++) {
      int literal = reasons[count++] = cnf_number(cnf, sum->choices.items[i]);
      CLAUSE(cnf, -literal, part->outputs[v]);
      CLAUSE(cnf, -literal, -part->outputs[v + 1]);
    }
    CLAUSE(cnf, -part->outputs[v + 1], part->outputs[v]);
    reasons[count++] = -part->outputs[v];
    reasons[count++] = part->outputs[v + 1];
    cnf_clause(cnf, reasons, count);
  }
  return part;
}

static bool is_dense(const Part *part) { return part->values[part->count - 1] == part->count - 1; }

static Part *new_part(Cnf *cnf, const Sum *sum, int first, int end) {
  if (end - first == 1)
    return new_leaf(cnf, sum, first);
  Part *part = NEW(cnf->arena, Part);
  const Part *left = part->left = new_part(cnf, sum, first, (first + end) / 2),
             *right = part->right = new_part(cnf, sum, (first + end) / 2, end);
  int64_t most = left->values[left->count - 1] + right->values[right->count - 1];
  bool dense = is_dense(left) && is_dense(right), *is_had = NEW_ARRAY(cnf->arena, bool, most + 1);
  for (int i = 0; i < left->count && !dense; i++)
    for (int j = 0; j < right->count; j++)
      is_had[left->values[i] + right->values[j]] = true;
  part->values = NEW_ARRAY(cnf->arena, int64_t, most + 1);
  for (int64_t value = 0; value <= most; value++)
    if (dense || is_had[value])
      part->values[part->count++] = value;
  part->outputs = NEW_ARRAY(cnf->arena, int, part->count);
  return part;
}

// The place of its first value that reaches the bound, or its count.
static int place_of(const Part *part, int64_t bound) {
  int low = 0, high = part->count;
  while (low < high) {
    int middle = (low + high) / 2;
    low = part->values[middle] < bound ? middle + 1 : low;
    high = part->values[middle] < bound ? high : middle;
  }
  return low;
}

static int reaches(Cnf *cnf, Part *part, int64_t bound) {
  int place = place_of(part, bound);
  if (place == 0 || place == part->count)
    return place == 0 ? cnf->truth : -cnf->truth;
  if (part->outputs[place])
    return part->outputs[place];
  int output = part->outputs[place] = cnf_variable(cnf);
  Part *left = part->left, *right = part->right;
  bound = part->values[place];
  int first = place_of(left, bound - right->values[right->count - 1]);
  CLAUSE(cnf, -output, reaches(cnf, left, left->values[first]));
  for (int i = first; i < left->count && !cnf->arena->budget->stop; i++) {
    int rest = reaches(cnf, right, bound - left->values[i]);
    CLAUSE(cnf, -reaches(cnf, left, left->values[i]), -rest, output);
    if (rest == cnf->truth)
      break;
    CLAUSE(cnf, -output, reaches(cnf, left, left->values[i] + 1), rest);
  }
  return output;
}

static int any_of(Cnf *cnf, Ints literals) {
  if (literals.count <= 1)
    return literals.count ? literals.items[0] : -cnf->truth;
  int any = cnf_variable(cnf);
  for (int i = 0; i < literals.count; i++)
    CLAUSE(cnf, -literals.items[i], any);
  PUSH(cnf->arena, literals, -any);
  cnf_clause(cnf, literals.items, literals.count);
  return any;
}

static void full_adder(Cnf *cnf, const int in[3], int *sum, int *carry) {
  *sum = cnf_variable(cnf);
  *carry = cnf_variable(cnf);
  for (int bits = 0; bits < 8; bits++)
    CLAUSE(cnf, bits & 1 ? -in[0] : in[0], bits & 2 ? -in[1] : in[1], bits & 4 ? -in[2] : in[2],
           __builtin_parity((unsigned)bits) ? *sum : -*sum);
  for (int i = 0; i < 3; i++) {
    CLAUSE(cnf, -in[i], -in[(i + 1) % 3], *carry);
    CLAUSE(cnf, in[i], in[(i + 1) % 3], -*carry);
    CLAUSE(cnf, -*sum, -*carry, in[i]);
    CLAUSE(cnf, *sum, *carry, -in[i]);
  }
}

static void add_column(Cnf *cnf, const Sum *sum, int bit, Ints *column) {
  for (int c = 0; c < sum->choices.count; c++) {
    Ints setting = {0};
    for (int i = sum->choices.starts[c]; i < sum->choices.starts[c + 1]; i++)
      if (sum->weights[i] >> bit & 1)
        PUSH(cnf->arena, setting, cnf_number(cnf, sum->choices.items[i]));
    if (setting.count)
      PUSH(cnf->arena, *column, any_of(cnf, setting));
  }
}

static int *add_in_binary(Cnf *cnf, const Sum *sum) {
  int *bits = NEW_ARRAY(cnf->arena, int, WORD_BITS);
  Ints column = {0};
  for (int bit = 0; bit < WORD_BITS; bit++) {
    Ints carries = {0};
    add_column(cnf, sum, bit, &column);
    for (int next = 0, total, carry; next + 1 < column.count; next += 3) {
      bool has_three = next + 2 < column.count;
      full_adder(cnf,
                 (int[]){column.items[next], column.items[next + 1],
                         has_three ? column.items[next + 2] : -cnf->truth},
                 &total, &carry);
      PUSH(cnf->arena, column, total);
      PUSH(cnf->arena, carries, carry);
    }
    bits[bit] = column.count ? column.items[column.count - 1] : -cnf->truth;
    column = carries;
  }
  return bits;
}

static int binary_reaches(Cnf *cnf, const int *bits, int64_t bound) {
  int reached = cnf->truth; // by the bits so far
  for (int bit = 0; bit < WORD_BITS; bit++) {
    int sign = bound >> bit & 1 ? -1 : 1;
    Ints either = {0};
    for (int i = 0; i < 2; i++)
      if (sign * (i ? reached : bits[bit]) != -cnf->truth)
        PUSH(cnf->arena, either, sign * (i ? reached : bits[bit]));
    reached = sign * any_of(cnf, either);
  }
  return reached;
}

int cnf_at_least(Cnf *cnf, int sum, int64_t bound) {
  const Sum *summed = &cnf->formula->sums.items[sum];
  if (bound <= 0 || bound > summed->most)
    return bound <= 0 ? cnf->truth : -cnf->truth;
  while (cnf->counters.count <= sum)
    PUSH(cnf->arena, cnf->counters, NEW(cnf->arena, Counter));
  Counter *counter = cnf->counters.items[sum];
  int64_t nearer = bound < summed->most - bound ? bound : summed->most - bound + 1;
  if (summed->most <= LARGEST_UNARY && summed->most * nearer <= MOST_UNARY_CLAUSES) {
    if (!counter->root)
      counter->root = new_part(cnf, summed, 0, summed->choices.count);
    return reaches(cnf, counter->root, bound);
  }
  if (!counter->bits)
    counter->bits = add_in_binary(cnf, summed);
  return binary_reaches(cnf, counter->bits, bound);
}
