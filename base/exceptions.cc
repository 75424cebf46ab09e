#include <new>

extern "C" {
#include "base/exceptions.h"
}

bool exceptions_catch(void (*body)(void *context), void *context) {
  try {
    body(context);
    return true;
  } catch (const std::bad_alloc &) {
    return false;
  }
}

void exceptions_throw() { throw std::bad_alloc(); }
