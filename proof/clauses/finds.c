// The variables of a `find`: one for each value, or for a large domain the digits of a place in it.
#include "proof/clauses/encoder.h"

enum { MOST_OPTIONS = 1024 };

Bit encoder_input(Encoder *encoder, Statement statement) {
  statement.bit = gates_input(encoder->gates);
  PUSH(encoder->arena, encoder->inputs, statement);
  return statement.bit;
}

// Of two values, the first holds where the second does not.
static Sym *by_options(Encoder *encoder, int unknown, Value domain, Bits *demands) {
  int count = (int)items_count(domain);
  SymCases cases = {0};
  Bits options = {0};
  for (int i = count == 2; i < count; i++) {
    Value value = items_get(domain, i);
    Bit bit = encoder_input(encoder, (Statement){SAYS_VALUE, .subject = unknown, .value = value});
    PUSH(encoder->arena, cases, (SymCase){bit, value});
    PUSH(encoder->arena, options, bit);
  }
  if (count == 2)
    PUSH(encoder->arena, cases, (SymCase){-options.items[0], items_get(domain, 0)});
  else
    PUSH(encoder->arena, *demands, gates_one(encoder->gates, options));
  return sym_from_cases(encoder, cases);
}

static Sym *by_digits(Encoder *encoder, int unknown, Value domain, Bits *demands) {
  int64_t last = items_count(domain) - 1;
  Sym digits = {SYM_BINARY, .kind = VALUE_INT};
  for (int i = 0; last >> i; i++) {
    Statement statement = {SAYS_DIGIT, .subject = unknown, .value = value_int((int64_t)1 << i)};
    PUSH(encoder->arena, digits.bits, encoder_input(encoder, statement));
  }
  PUSH(encoder->arena, digits.bits, NO);
  Sym *place = sym_new(encoder, digits);
  PUSH(encoder->arena, *demands,
       sym_compare(encoder, OP_AT_MOST, place, sym_known(encoder, value_int(last))));
  if (domain.items->form == ITEMS_RANGE)
    return sym_binary(encoder, OP_ADD, place, sym_known(encoder, items_get(domain, 0)));
  SymCases places = sym_cases(encoder, place), cases = {0};
  for (int i = 0; i <= last; i++)
    PUSH(encoder->arena, cases, (SymCase){places.items[i].when, items_get(domain, i)});
  return sym_from_cases(encoder, cases);
}

void encode_finds(Encoder *encoder, Bits *demands) {
  Stmts finds = encoder->puzzle->question->of[STMT_FIND];
  for (int i = 0; i < finds.count; i++) {
    const Symbol *symbol = stmt_name(finds.items[i])->symbol;
    const Binding *array = &encoder->eval->bindings[symbol->id];
    Sym map = {SYM_ITEMS, VALUE_MAP, .is_packed = true, .keys = array->value};
    encoder->gates->place = finds.items[i]->span;
    for (int j = 0; j < (value_defined(map.keys) ? items_count(map.keys) : 1); j++) {
      Value domain = encoder->puzzle->unknowns.items[array->first + j].domain;
      Sym *value = (items_count(domain) <= MOST_OPTIONS ? by_options : by_digits)(
          encoder, array->first + j, domain, demands);
      PUSH(encoder->arena, map.members, (SymMember){YES, value});
    }
    encoder->bindings[symbol->id].value =
        value_defined(map.keys) ? sym_new(encoder, map) : map.members.items[0].item;
  }
}
