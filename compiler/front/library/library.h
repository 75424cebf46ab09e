// The files that any puzzle can `use`, embedded in the binary.
#ifndef PZ_LIBRARY_H
#define PZ_LIBRARY_H

// The text of the file with that name, such as "angles.pz"; NULL if there is none.
const char *library_find(const char *name);

#endif
