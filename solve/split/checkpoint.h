// A run's saved work: a record for each search that has been split, finished or not.
//
// Its file is as saved.h says. Version 3 has one slice: the run's `--skip`, and then each record's
// key, texts and work. Version 2 has a slice for each record, with only its key and work.
//
// The workers of a search by layers keep their states in such files of their own beside it, called
// parts. A file that is not this run's is never replaced or removed, whatever its name.
#ifndef PZ_CHECKPOINT_H
#define PZ_CHECKPOINT_H

#include "runtime/parallel/links.h"
#include "solve/split/packet.h"

// The texts are NULL in a record of version 2, until solve/split/records.c finds what it is of.
typedef struct {
  uint64_t key;         // a hash of what it is of, which names its parts
  const char *job;      // the question, the instance and the values of a sweep
  const char *task;     // of the job
  const char *stage;    // of the task, where that is a series of searches; else empty
  const char *engine;   // that led
  const char *asked;    // the engine that `--engine` named, by which the job was planned
  const char *settings; // what the numbering of the prefixes or the packing of the states rests on
  const char *details;  // more of that, which version 2 did not keep
  Packet work;
  bool is_waiting; // it is an earlier run's, and has not been taken up
  bool is_passed;  // a later one of its job has been, so the job may have no need of it
} Record;

typedef struct {
  Arena *arena;
  const char *path;
  uint64_t fingerprint;
  const char *skips;      // of the run that began it, in words; NULL if that was of version 2
  LIST(Record *) records; // the oldest first
  double opened, due;
} Checkpoint;

// Reads the file if there is one. `fingerprint` stands for all that the run's figures depend on.
// Returns NULL, with the `problem`, for a file that is damaged or belongs to another run.
Checkpoint *checkpoint_open(Arena *arena, const char *path, uint64_t fingerprint, const char *skips,
                            const char **problem);

bool checkpoint_has_fingerprint(const char *path, uint64_t fingerprint);

// Takes in what another process of this run has saved.
void checkpoint_read_again(Checkpoint *checkpoint);

// Gives every rank the records of rank 0, which alone need have the file. They all call it at once.
void checkpoint_share(Checkpoint *checkpoint, Links *ranks);

// With all its parts, once the run is settled.
void checkpoint_remove(Checkpoint *checkpoint);

// The record with that key, which is added if there is none.
Record *checkpoint_record(Checkpoint *checkpoint, uint64_t key);

// The first record that waits and is not passed: of that job, or of any if it is NULL. NULL if
// there is none.
Record *checkpoint_waiting(const Checkpoint *checkpoint, const char *job);

// Gives the records whose job is not known to this one, in a run that has no other.
void checkpoint_assign(Checkpoint *checkpoint, const char *job);

// Saving takes a small share of the time, and comes less often as the run goes on.
bool checkpoint_is_due(const Checkpoint *checkpoint);

// Writes the file; the work of saving had begun at `began`. Returns NULL, or what went wrong.
const char *checkpoint_save(Checkpoint *checkpoint, double began);

typedef struct {
  uint64_t key, generation;
  int rank;
} PartName;

// These two return NULL, or what went wrong. A part lasts until heap_free() of its `file`.
const char *checkpoint_save_part(const Checkpoint *checkpoint, PartName name, const Slice *slices,
                                 int count);
const char *checkpoint_read_part(const Checkpoint *checkpoint, PartName name, SavedPart *part);
void checkpoint_remove_parts(const Checkpoint *checkpoint, uint64_t key, int rank);

#endif
