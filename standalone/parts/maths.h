// Stand-ins for functions of <math.h>, so that the program needs no -lm. They only steer a search.
#ifndef PZ_PARTS_MATHS_H
#define PZ_PARTS_MATHS_H

#include <math.h>

static inline double smaller(double a, double b) { return a < b ? a : b; }

static inline double larger(double a, double b) { return a > b ? a : b; }

static inline double exponential(double x) {
  double power = 1 + x / 0x1p20;
  for (int i = 0; i < 20; i++)
    power *= power;
  return power;
}

static inline double hypotenuse(double a, double b) {
  double square = a * a + b * b, root = (a < 0 ? -a : a) + (b < 0 ? -b : b);
  for (int i = 0; i < 4 && root > 0; i++)
    root = (root + square / root) / 2;
  return root;
}

#define fmin(a, b) smaller(a, b)
#define fmax(a, b) larger(a, b)
#define exp(x) exponential(x)
#define hypot(a, b) hypotenuse(a, b)

#endif
