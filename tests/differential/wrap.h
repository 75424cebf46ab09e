// Declares the two sides of a function that is listed as WRAPPED in tests/testing.mk: pz calls
// wrapped_NAME, which may call real_NAME.
#ifndef PZ_WRAP_H
#define PZ_WRAP_H

#define WRAP(name)                                                                                 \
  __typeof__(name) real_##name __asm__("__real_" #name), wrapped_##name __asm__("__wrap_" #name)

#endif
