// A run's saved work: an entry for each search that has been split, finished or not.
//
// A file is the format's name and version, a fingerprint, the number and sizes of its parcels, the
// parcels and a checksum, all in 64-bit words of the machine's order. It is written in full under
// another name, flushed to the disk, and only then takes the place of the last. The workers of a
// search by layers keep their states in such files of their own beside it, called parts.
#ifndef PZ_CHECKPOINT_H
#define PZ_CHECKPOINT_H

#include "compiler/split/packet.h"

typedef struct Checkpoint Checkpoint;

// Reads the file if there is one. `fingerprint` stands for all that the run's figures depend on.
// Returns NULL, with the `problem`, for a file that is damaged or belongs to another run.
Checkpoint *checkpoint_open(Arena *arena, const char *path, uint64_t fingerprint,
                            const char **problem);

// With all its parts, once the run is settled.
void checkpoint_remove(Checkpoint *checkpoint);

// Empty if there is none.
Parcel checkpoint_find(const Checkpoint *checkpoint, uint64_t key);

// Saving takes a small share of the time, and comes less often as the run goes on.
bool checkpoint_is_due(const Checkpoint *checkpoint);

// Replaces an entry and writes the file; the work of saving had begun at `began`. These two return
// NULL, or what went wrong.
const char *checkpoint_save(Checkpoint *checkpoint, uint64_t key, Parcel entry, double began);
const char *checkpoint_save_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, const Parcel *parcels, int count);

typedef struct {
  Parcel *parcels;
  int count;
  void *mapped;
  size_t bytes;
} SavedParcels;

// Returns NULL, or what is wrong with the part.
const char *checkpoint_read_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, SavedParcels *saved);
void checkpoint_remove_parts(const Checkpoint *checkpoint, uint64_t key, int rank);
void saved_parcels_free(SavedParcels *saved);

#endif
