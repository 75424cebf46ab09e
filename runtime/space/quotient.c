#include "runtime/space/quotient.h"

// A wave at a time, since the members of one do not wait for each other.
static size_t flood_floor(const Quotient *quotient, const uint64_t *state, uint16_t *region) {
  Floor blocked = 0, wave = (Floor)1 << field_get(quotient->walker.field, state);
  slot_sums_from(&quotient->blocked, state, SUMS_AT_ONCE, 0, SUMS_AT_ONCE / 2, &blocked);
  size_t count = 0;
  for (Floor open = ~blocked; wave;) {
    Floor next = 0;
    open &= ~wave;
    for (unsigned half = 0; half < 2; half++)
      for (uint64_t bits = (uint64_t)(wave >> 64 * half); bits; bits &= bits - 1)
        next |= quotient->neighbours[region[count++] =
                                         (uint16_t)(64 * half + (unsigned)__builtin_ctzll(bits))];
    wave = next & open;
  }
  return count;
}

size_t quotient_region(const Quotient *quotient, const uint64_t *state, uint16_t *region) {
  if (quotient->neighbours)
    return flood_floor(quotient, state, region);
  const Gates *steps = &quotient->walker;
  bool seen[LARGEST_REGION] = {0};
  uint16_t found[LARGEST_REGION + 1];
  size_t count = 1;
  seen[found[0] = (uint16_t)field_get(steps->field, state)] = true;
  for (size_t head = 0; head < count; head++) {
    uint16_t from = region[head] = found[head];
    const Gate *end = steps->gates + steps->firsts[from + 1];
    for (const Gate *step = steps->gates + steps->firsts[from]; step < end; step++) {
      bool is_new = gate_is_open(step, state) & !seen[step->to];
      seen[step->to] |= is_new;
      found[count] = (uint16_t)step->to;
      count += is_new;
    }
  }
  return count;
}

static inline void forget_stuck_piece(const Gates *last, uint64_t *state) {
  uint64_t value = field_get(last->field, state), goes_on = 0;
  for (uint32_t i = last->firsts[value]; i < last->firsts[value + 1]; i++)
    goes_on |= gate_is_open(&last->gates[i], state);
  field_set(last->field, state, value & -goes_on);
}

ALWAYS_INLINE const uint64_t *least_image(const uint64_t *images, size_t count, size_t words) {
  const uint64_t *least = images;
  for (const uint64_t *image = images + words; image < images + count * words; image += words) {
    size_t i = 0;
    while (i + 1 < words && image[i] == least[i])
      i++;
    least = image[i] < least[i] ? image : least;
  }
  return least;
}

ALWAYS_INLINE void take_image(const Quotient *quotient, uint64_t *state, const uint64_t *image,
                              size_t words) {
  for (size_t i = 0; i < words; i++)
    state[i] = (state[i] & quotient->unmoved[i]) | image[i];
}

static void reduce_with_walker(const Quotient *quotient, uint64_t *state) {
  uint16_t region[LARGEST_REGION], lowest = UINT16_MAX;
  uint64_t images[MOST_IMAGE_WORDS];
  size_t size = quotient_region(quotient, state, region), words = quotient->words;
  for (size_t i = 0; quotient->symmetries < 2 && i < size; i++)
    lowest = region[i] < lowest ? region[i] : lowest;
  if (quotient->symmetries > 1) {
    slot_sums_of(&quotient->images, state, images);
    const uint64_t *least = least_image(images, quotient->symmetries, words);
    for (size_t s = 0; s < quotient->symmetries; s++) {
      const uint16_t *map = quotient->walker_images + s * LARGEST_REGION;
      for (size_t i = state_equal(images + s * words, least, words) ? 0 : size; i < size; i++)
        lowest = map[region[i]] < lowest ? map[region[i]] : lowest;
    }
    take_image(quotient, state, least, words);
  }
  field_set(quotient->walker.field, state, lowest);
}

ALWAYS_INLINE void reduce_by_symmetry(const Quotient *quotient, uint64_t *state, size_t words) {
  uint64_t images[MOST_IMAGE_WORDS], least = UINT64_MAX;
  slot_sums_of(&quotient->images, state, images);
  for (size_t i = 0; words == 1 && i < quotient->symmetries; i++)
    least = images[i] < least ? images[i] : least;
  take_image(quotient, state,
             words == 1 ? &least : least_image(images, quotient->symmetries, words), words);
}

void quotient_reduce(const Quotient *quotient, uint64_t *records, size_t count, size_t width) {
  uint64_t spare[MOST_IMAGE_WORDS];
  for (uint64_t *state = records; state < records + count * width; state += width) {
    if (quotient->last.field.mask)
      forget_stuck_piece(&quotient->last, state);
    if (quotient->walker.field.mask)
      reduce_with_walker(quotient, state);
    else if (quotient->symmetries > 1 && quotient->words == 1)
      reduce_by_symmetry(quotient, state, 1);
    else if (quotient->symmetries > 1)
      reduce_by_symmetry(quotient, state, quotient->words);
    for (size_t i = 0; i < quotient->sorter_count; i++)
      sorter_sort(&quotient->sorters[i], state, spare, quotient->words);
  }
}

static uint64_t quotient_orbit(const Quotient *quotient, const uint64_t *state) {
  uint64_t orbit = 1;
  for (size_t i = 0; i < quotient->sorter_count; i++)
    if (__builtin_mul_overflow(orbit, sorter_orbit(&quotient->sorters[i], state), &orbit))
      return UINT64_MAX;
  if (quotient->images.count == 0)
    return orbit;
  uint64_t images[MOST_IMAGE_WORDS];
  size_t fixing = 1;
  slot_sums_of(&quotient->images, state, images);
  for (size_t s = 1; s < quotient->symmetries; s++)
    fixing += state_equal(images + s * quotient->words, images, quotient->words);
  return quotient->symmetries / fixing;
}

uint64_t quotient_add_orbits(const Quotient *quotient, const uint64_t *states, size_t count,
                             uint64_t total) {
  for (size_t i = 0; quotient && i < count; i++)
    if (__builtin_add_overflow(total, quotient_orbit(quotient, states + i * quotient->words),
                               &total))
      return UINT64_MAX;
  return quotient ? total : total + count;
}
