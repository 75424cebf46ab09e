// The licences of pz and of the libraries that are linked into it. They are in the binary, so that
// they go wherever a built solver does.
#ifndef PZ_NOTICES_H
#define PZ_NOTICES_H

#include <stdio.h>

void notices_print(FILE *out);

#endif
