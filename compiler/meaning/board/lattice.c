#include "compiler/meaning/board/lattice.h"

#include <stdlib.h>

__extension__ typedef __int128 Wide;

// The lattice is the whole combinations of (a, b) and (0, c): Hermite's normal form.
typedef struct {
  Wide a, b, c;
} Basis;

static Wide gcd(Wide a, Wide b) { return b ? gcd(b, a % b) : a < 0 ? -a : a; }

static void add_bearing(Lattice *lattice, int x, int y) {
  Bearing bearing = {x, y, INT64_MAX, INT64_MIN};
  for (int i = 0; i < lattice->strides.count; i++) {
    Value step = lattice->strides.items[i].vector;
    int64_t along = (int64_t)x * step.x + (int64_t)y * step.y;
    bearing.least = along < bearing.least ? along : bearing.least;
    bearing.most = along > bearing.most ? along : bearing.most;
  }
  lattice->bearings[lattice->bearing_count++] = bearing;
}

Lattice lattice_new(Arena *arena, const Board *board, const Movement *movement) {
  Lattice lattice = {.is_known = (board->kind == BOARD_GRID || board->kind == BOARD_PLANE) &&
                                 !board_wraps(board) && !movement->stroke &&
                                 !movement->links.count};
  Strides strides = lattice.is_known ? movement_strides(arena, board, movement) : (Strides){0};
  for (int i = 0; i < strides.count; i++)
    if (board->solid || strides.items[i].vector.z == 0)
      PUSH(arena, lattice.strides, strides.items[i]);
  for (int x = -3; x <= 3 && lattice.is_known; x++)
    for (int y = -3; y <= 3; y++)
      if (gcd(x, y) == 1)
        add_bearing(&lattice, x, y);
  return lattice;
}

static int64_t along(const Bearing *bearing, Value from, Value to) {
  return bearing->x * ((int64_t)to.x - from.x) + bearing->y * ((int64_t)to.y - from.y);
}

int64_t lattice_fewest_steps(const Lattice *lattice, Value from, Value to) {
  int64_t fewest = 0;
  for (const Bearing *b = lattice->bearings; b < lattice->bearings + lattice->bearing_count; b++) {
    int64_t distance = along(b, from, to);
    if (distance > 0 && b->most <= 0)
      return INT64_MAX;
    if (distance > 0 && (Wide)fewest * b->most < distance)
      fewest = (distance + b->most - 1) / b->most;
  }
  return fewest;
}

int64_t lattice_most_steps(const Lattice *lattice, Value from, Value to) {
  int64_t most = INT64_MAX;
  for (const Bearing *b = lattice->bearings; b < lattice->bearings + lattice->bearing_count; b++)
    if (b->least > 0 && along(b, from, to) / b->least < most)
      most = along(b, from, to) / b->least;
  return most < 0 ? 0 : most;
}

static Basis basis_of(const Lattice *lattice) {
  Basis basis = {0};
  for (int i = 0; i < lattice->strides.count; i++) {
    Wide x = lattice->strides.items[i].vector.x, y = lattice->strides.items[i].vector.y;
    while (x) {
      Wide times = basis.a / x, a = basis.a - times * x, b = basis.b - times * y;
      basis = (Basis){x, y, basis.c};
      x = a;
      y = b;
    }
    basis.c = gcd(basis.c, y);
    basis.b = basis.c ? basis.b % basis.c : basis.b;
  }
  return basis;
}

bool lattice_joins(const Lattice *lattice, Value from, Value to) {
  Basis basis = basis_of(lattice);
  Wide x = (Wide)to.x - from.x, y = (Wide)to.y - from.y;
  if (basis.a ? x % basis.a : x)
    return false;
  y -= basis.a ? x / basis.a * basis.b : 0;
  return (basis.c ? y % basis.c : y) == 0;
}

bool lattice_is_two_way(const Lattice *lattice) {
  Strides strides = lattice->strides;
  int paired = 0;
  for (int i = 0; i < strides.count; i++)
    for (int j = 0; j < strides.count; j++)
      paired += value_equal(point_add(strides.items[i].vector, strides.items[j].vector),
                            value_point(0, 0, 0));
  return paired == strides.count;
}

int lattice_rank(const Lattice *lattice) {
  Basis basis = basis_of(lattice);
  return (basis.a != 0) + (basis.c != 0);
}
