// Arithmetic that never wraps.
#include <errno.h>
#include <gmp.h>
#include <math.h>
#include <stdlib.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/eval/apply.h"

enum { MOST_BIG_BITS = 1 << 20 };

static Value overflow(Eval *eval) {
  return eval_fail(eval, FAULT_OVERFLOW, "this overflows 64-bit integers");
}

Value apply_checked_point(Eval *eval, Value point) {
  return value_defined(point)
             ? point
             : eval_fail(eval, FAULT_OVERFLOW, "this overflows the 32-bit coordinates of a point");
}

static void load(mpz_t big, Value value) {
  if (value.kind == VALUE_BIG)
    mpz_init_set_str(big, value.text, 10);
  else
    mpz_init_set_si(big, value.number);
}

static const char *decimal(Eval *eval, const mpz_t big) {
  return mpz_get_str(arena_alloc(eval->arena, mpz_sizeinbase(big, 10) + 2), 10, big);
}

static Value unload(Eval *eval, const mpz_t big) {
  if (mpz_fits_slong_p(big))
    return value_int(mpz_get_si(big));
  return eval->big_ints ? (Value){.kind = VALUE_BIG, .text = decimal(eval, big)} : overflow(eval);
}

// It is 0 unless 0 <= k <= n. Returns false if it is too large.
static bool choose(mpz_t n, const mpz_t k) {
  mpz_t fewer;
  mpz_init(fewer);
  mpz_sub(fewer, n, k);
  if (mpz_cmp(k, fewer) < 0)
    mpz_set(fewer, k);
  bool fits = mpz_cmp_ui(fewer, MOST_BIG_BITS / mpz_sizeinbase(n, 2)) <= 0;
  if (mpz_sgn(fewer) < 0)
    mpz_set_ui(n, 0);
  else if (fits)
    mpz_bin_ui(n, n, mpz_get_ui(fewer));
  mpz_clear(fewer);
  return fits;
}

// GMP's test of primes, by Baillie and PSW, is known to be exact below 2^64.
static bool combine_integers(mpz_t x, Op op, const mpz_t y) {
  enum { ROUNDS = 25, LARGEST_FACTORIAL = MOST_BIG_BITS / 16 };
  switch (op) {
  case OP_INTERSECT: mpz_and(x, x, y); return true;
  case OP_UNION: mpz_ior(x, x, y); return true;
  case OP_XOR: mpz_xor(x, x, y); return true;
  case OP_BIT: mpz_set_ui(x, mpz_fits_ulong_p(y) && mpz_tstbit(x, mpz_get_ui(y))); return true;
  case OP_POPCOUNT: mpz_set_ui(x, mpz_popcount(x)); return true;
  case OP_IS_PRIME: mpz_set_ui(x, mpz_sgn(x) > 0 && mpz_probab_prime_p(x, ROUNDS)); return true;
  case OP_BINOMIAL: return choose(x, y);
  default:
    if (mpz_cmp_ui(x, LARGEST_FACTORIAL) > 0)
      return false;
    mpz_fac_ui(x, mpz_get_ui(x));
    return true;
  }
}

static bool combine(mpz_t x, Op op, const mpz_t y) {
  switch (op) {
  case OP_ADD: mpz_add(x, x, y); return true;
  case OP_SUBTRACT: mpz_sub(x, x, y); return true;
  case OP_MULTIPLY: mpz_mul(x, x, y); return true;
  case OP_DIVIDE: mpz_fdiv_q(x, x, y); return true;
  case OP_MODULO: mpz_fdiv_r(x, x, y); return true;
  case OP_GCD: mpz_gcd(x, x, y); return true;
  case OP_POW:
    if (mpz_cmp_ui(y, MOST_BIG_BITS / mpz_sizeinbase(x, 2)) > 0)
      return false;
    mpz_pow_ui(x, x, mpz_get_ui(y));
    return true;
  default: return combine_integers(x, op, y);
  }
}

// The slow way, for what a machine word cannot hold.
static Value on_big_ints(Eval *eval, Op op, Value a, Value b) {
  mpz_t x, y;
  load(x, a);
  load(y, b);
  Value result = combine(x, op, y) ? unload(eval, x) : overflow(eval);
  mpz_clears(x, y, NULL);
  return result;
}

static bool on_words(Op op, int64_t a, int64_t b, int64_t *result) {
  switch (op) {
  case OP_ADD: return !__builtin_add_overflow(a, b, result);
  case OP_SUBTRACT: return !__builtin_sub_overflow(a, b, result);
  case OP_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
  case OP_POW: *result = b == 0 ? 1 : b % 2 ? a : a != 0; return a >= -1 && a <= 1;
  default:
    if (b == -1)
      return false;
    bool rounds = a % b != 0 && (a < 0) != (b < 0);
    *result = op == OP_DIVIDE ? a / b - rounds : a % b + (rounds ? b : 0);
    return true;
  }
}

static Value on_reals(Eval *eval, Op op, double a, double b) {
  double result = op == OP_ADD        ? a + b
                  : op == OP_SUBTRACT ? a - b
                  : op == OP_MULTIPLY ? a * b
                  : op == OP_DIVIDE   ? a / b
                                      : pow(a, b);
  if (isnan(result) || op == OP_MODULO)
    return eval_fail(eval, FAULT_UNDEFINED, "this is not a real number");
  return isinf(result) ? eval_fail(eval, FAULT_OVERFLOW, "this overflows the reals")
                       : value_real(result);
}

static Value scale(Value point, int64_t factor) {
  int64_t x, y, z;
  if (__builtin_mul_overflow((int64_t)point.x, factor, &x) ||
      __builtin_mul_overflow((int64_t)point.y, factor, &y) ||
      __builtin_mul_overflow((int64_t)point.z, factor, &z))
    return UNDEFINED;
  return value_point(x, y, z);
}

static Value on_points(Op op, Value a, Value b) {
  if (op != OP_MULTIPLY)
    return op == OP_ADD ? point_add(a, b) : point_subtract(a, b);
  return a.kind == VALUE_POINT ? scale(a, b.number) : scale(b, a.number);
}

Value apply_arithmetic(Eval *eval, Op op, Value a, Value b) {
  if (a.kind == VALUE_POINT || b.kind == VALUE_POINT)
    return apply_checked_point(eval, on_points(op, a, b));
  if ((op == OP_DIVIDE || op == OP_MODULO) && value_to_real(b) == 0)
    return eval_fail(eval, FAULT_UNDEFINED, "this divides by zero");
  if (a.kind == VALUE_REAL || b.kind == VALUE_REAL)
    return on_reals(eval, op, value_to_real(a), value_to_real(b));
  if (op == OP_POW && value_to_real(b) < 0)
    return eval_fail(eval, FAULT_UNDEFINED, "an int has no negative power");
  int64_t result = 0;
  if (a.kind == VALUE_INT && b.kind == VALUE_INT && on_words(op, a.number, b.number, &result))
    return value_int(result);
  return on_big_ints(eval, op, a, b);
}

Value apply_gcd(Eval *eval, Value a, Value b) { return on_big_ints(eval, OP_GCD, a, b); }

static Value digits_of(Eval *eval, Value number) {
  Values digits = {0};
  for (const char *digit = print_string(eval->arena, number, PRINT_PLAIN); *digit; digit++)
    PUSH(eval->arena, digits, value_int(*digit - '0'));
  return list_from(eval->arena, digits);
}

Value apply_to_integers(Eval *eval, Op op, const Value *operands) {
  Value a = operands[0], b = operands[op_info(op)->most - 1];
  if (a.kind == VALUE_BOOL)
    return value_bool(a.number != b.number);
  bool takes_any_sign =
      op == OP_UNION || op == OP_INTERSECT || op == OP_IS_PRIME || op == OP_BINOMIAL;
  if (!takes_any_sign && (value_to_real(a) < 0 || value_to_real(b) < 0))
    return eval_fail(eval, FAULT_UNDEFINED, "'%s' is undefined below 0, and is given %s",
                     op_info(op)->spelling, eval_show(eval, value_to_real(a) < 0 ? a : b));
  if (op == OP_DIGITS)
    return digits_of(eval, a);
  Value result = on_big_ints(eval, op, a, b);
  return op == OP_BIT || op == OP_IS_PRIME ? value_bool(result.number) : result;
}

Value apply_range(Eval *eval, Value first, Value last) {
  int64_t span = -1;
  if (first.kind != VALUE_INT || last.kind != VALUE_INT ||
      (last.number >= first.number &&
       (__builtin_sub_overflow(last.number, first.number, &span) || span == INT64_MAX)))
    return overflow(eval);
  return list_range(eval->arena, first.number, span + 1);
}

Value apply_int(Eval *eval, const char *text) {
  if (!text_is_integer(text))
    return eval_fail(eval, FAULT_UNDEFINED, "%s is not an integer",
                     eval_show(eval, value_text(text)));
  errno = 0;
  int64_t number = strtoll(text, NULL, 10);
  return errno == ERANGE ? overflow(eval) : value_int(number);
}
