#include "runtime/bounds/crowd.h"

#include <string.h>

#include "runtime/bounds/pattern.h"

enum { MOST_KNOTS = 64 };

// Pieces that get in each other's way: they need more together than apart.
typedef struct {
  uint32_t members, surplus;
} Knot;

typedef struct {
  const Crowd *crowd;
  uint32_t helper, count;
  uint32_t places[LARGEST_CROWD + 1], alone[LARGEST_CROWD];
  Knot knots[MOST_KNOTS];
  uint32_t knot_count, worst;
} Gathering;

// A subset so far.
typedef struct {
  uint32_t index, weight, members, apart;
} Subset;

static void visit_subsets(Gathering *all, uint32_t first, uint32_t missing, Subset subset) {
  for (uint32_t i = first; i + missing <= all->count && all->worst < OUT_OF_REACH; i++) {
    Subset larger = {subset.index + subset.weight * all->places[i],
                     subset.weight * all->crowd->place_count, subset.members | 1U << i,
                     subset.apart + all->alone[i]};
    if (missing > 1) {
      visit_subsets(all, i + 1, missing - 1, larger);
      continue;
    }
    uint32_t together = all->crowd->subsets[larger.index];
    all->worst = together > all->worst ? together : all->worst;
    if (together > larger.apart && all->knot_count < MOST_KNOTS)
      all->knots[all->knot_count++] = (Knot){larger.members, together - larger.apart};
  }
}

// Greedily, since any disjoint knots give a true bound.
static uint32_t surplus_of_knots(const Gathering *all) {
  for (uint32_t used = 0, total = 0;;) {
    Knot best = {0};
    for (uint32_t i = 0; i < all->knot_count; i++)
      if (!(all->knots[i].members & used) && all->knots[i].surplus > best.surplus)
        best = all->knots[i];
    if (!best.surplus)
      return total;
    used |= best.members;
    total += best.surplus;
  }
}

// The Hungarian method. Pieces and homes count from 1, and home 0 holds the piece being placed.
typedef struct {
  uint32_t count;
  int32_t costs[LARGEST_CROWD + 1][LARGEST_CROWD + 1];
  int32_t piece_prices[LARGEST_CROWD + 1], home_prices[LARGEST_CROWD + 1];
  uint32_t tenants[LARGEST_CROWD + 1];
} Matching;

static void find_home(Matching *matching, uint32_t piece) {
  int32_t slack[LARGEST_CROWD + 1];
  uint32_t before[LARGEST_CROWD + 1] = {0}, home = 0;
  uint64_t reached = 0;
  for (uint32_t j = 0; j <= matching->count; j++)
    slack[j] = INT32_MAX;
  for (matching->tenants[0] = piece; matching->tenants[home];) {
    uint32_t tenant = matching->tenants[home], nearest = 0;
    reached |= (uint64_t)1 << home;
    for (uint32_t j = 1; j <= matching->count; j++) {
      if (reached >> j & 1)
        continue;
      int32_t cost =
          matching->costs[tenant][j] - matching->piece_prices[tenant] - matching->home_prices[j];
      before[j] = cost < slack[j] ? home : before[j];
      slack[j] = cost < slack[j] ? cost : slack[j];
      nearest = slack[j] < slack[nearest] ? j : nearest;
    }
    for (int32_t j = 0, step = slack[nearest]; j <= (int32_t)matching->count; j++)
      if (reached >> j & 1) {
        matching->piece_prices[matching->tenants[j]] += step;
        matching->home_prices[j] -= step;
      } else {
        slack[j] -= step;
      }
    home = nearest;
  }
  for (; home; home = before[home])
    matching->tenants[home] = matching->tenants[before[home]];
}

static uint32_t cheapest_homes(const Gathering *all) {
  enum { TOO_FAR = LARGEST_CROWD * OUT_OF_REACH };
  Matching matching;
  matching.count = all->count;
  for (uint32_t i = 0; i <= all->count; i++)
    matching.piece_prices[i] = matching.home_prices[i] = (int32_t)(matching.tenants[i] = 0);
  for (uint32_t i = 0; i < all->count; i++)
    for (uint32_t j = 0; j < all->count; j++) {
      uint8_t cost = all->crowd->homes[j][all->helper + all->crowd->helper_places * all->places[i]];
      matching.costs[i + 1][j + 1] = cost == OUT_OF_REACH ? TOO_FAR : cost;
    }
  for (uint32_t piece = 1; piece <= all->count; piece++)
    find_home(&matching, piece);
  return -matching.home_prices[0] < TOO_FAR ? (uint32_t)-matching.home_prices[0] : NO_WAY;
}

uint32_t crowd_estimate(const Crowd *crowd, const uint64_t *state, uint32_t helper) {
  Gathering all;
  all.crowd = crowd;
  all.helper = helper;
  memset(all.places, 0, sizeof all.places);
  uint32_t count = 0, apart = 0;
  for (uint32_t place = 0; place < crowd->place_count && count < LARGEST_CROWD; place++) {
    all.places[count] = place;
    count += field_get(crowd->places[place], state) == crowd->value;
  }
  all.count = count;
  all.knot_count = all.worst = 0;
  for (uint32_t i = 0; i < count; i++) {
    apart += all.alone[i] = crowd->singles[helper + crowd->helper_places * all.places[i]];
    all.worst = all.alone[i] > all.worst ? all.alone[i] : all.worst;
  }
  if (crowd->subset_size > 1)
    visit_subsets(&all, 0, crowd->subset_size, (Subset){helper, crowd->helper_places, 0, 0});
  if (all.worst == OUT_OF_REACH || !crowd->adds)
    return all.worst == OUT_OF_REACH ? NO_WAY : all.worst;
  uint32_t knotted = apart + surplus_of_knots(&all),
           matched = crowd->home_count == count ? cheapest_homes(&all) : 0;
  return matched > knotted ? matched : knotted;
}
