// A run's saved work: an entry for each search that has been split, finished or not.
//
// A file is the format's name and version, a fingerprint, the number and sizes of its slices, the
// slices and a checksum, all in 64-bit words of the machine's order. The first slice is the
// origin, and each other an entry, which begins with its key, job and call. Version 2 has no
// origin, and its entries have only their keys.
//
// The workers of a search by layers keep their states in such files of their own beside it, called
// parts. A file that is not this run's is never replaced or removed, whatever its name.
#ifndef PZ_CHECKPOINT_H
#define PZ_CHECKPOINT_H

#include "solve/split/packet.h"

typedef struct Checkpoint Checkpoint;

// What the run that began the file planned its searches by. All zeros if that is not known.
typedef struct {
  const char *options; // that choose among engines and optimisations
  uint64_t workers, memory;
} Origin;

// Which search an entry is of. The key stands for the other two, and for how the search is planned.
typedef struct {
  uint64_t key;
  uint64_t job, call; // the job is 0 if it is not known
} EntryName;

// Reads the file if there is one. `fingerprint` stands for all that the run's figures depend on.
// Returns NULL, with the `problem`, for a file that is damaged or belongs to another run.
Checkpoint *checkpoint_open(Arena *arena, const char *path, uint64_t fingerprint, Origin origin,
                            const char **problem);

// Takes in what another process of this run has saved.
void checkpoint_read_again(Checkpoint *checkpoint);

Origin checkpoint_origin(const Checkpoint *checkpoint);

// With all its parts, once the run is settled.
void checkpoint_remove(Checkpoint *checkpoint);

// An earlier run's entry, which is then no longer waiting; empty if there is none.
Slice checkpoint_take(Checkpoint *checkpoint, EntryName name);

// The first entry of an earlier run that has not been taken; NULL if there is none. The second
// gives only one of that job.
const EntryName *checkpoint_any_waiting(const Checkpoint *checkpoint);
const EntryName *checkpoint_waiting(const Checkpoint *checkpoint, uint64_t job);

// Gives the entries whose job is not known to this one, in a run that has no other.
void checkpoint_assign(Checkpoint *checkpoint, uint64_t job);

// Saving takes a small share of the time, and comes less often as the run goes on.
bool checkpoint_is_due(const Checkpoint *checkpoint);

// Replaces an entry and writes the file; the work of saving had begun at `began`. These two return
// NULL, or what went wrong.
const char *checkpoint_save(Checkpoint *checkpoint, EntryName name, Slice entry, double began);
const char *checkpoint_save_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, const Slice *slices, int count);

typedef struct {
  Slice *slices;
  int count, version;
  void *mapped;
  size_t bytes;
} SavedSlices;

// Returns NULL, or what is wrong with the part.
const char *checkpoint_read_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, SavedSlices *saved);
void checkpoint_remove_parts(const Checkpoint *checkpoint, uint64_t key, int rank);
void saved_slices_free(SavedSlices *saved);

#endif
