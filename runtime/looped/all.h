// The whole library.
#ifndef PZ_LOOPED_ALL_H
#define PZ_LOOPED_ALL_H

#include "runtime/looped/families.h"
#include "runtime/looped/integers.h"
#include "runtime/looped/moves.h"
#include "runtime/looped/routes.h"

#endif
