// The hosts that come with pz.
#ifndef PZ_HOSTS_H
#define PZ_HOSTS_H

#include "base/host.h"

// It has everything. It forks, starts the C compiler and waits for both, and reads the environment.
extern const Host POSIX_HOST;

// It has nothing, so pz only computes, and reads the clock.
extern const Host SERIAL_HOST;

#endif
