#include "compiler/back/native/archive.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interner.h"

typedef struct {
  uint64_t kind, name_size, data_size;
} Header;

typedef struct {
  uint64_t size, checksum;
  char version[8];
} Trailer;

static const char VERSION[8] = "pz-arc-1";

static Archive parse(Arena *arena, const char *bytes, size_t size) {
  Archive archive = {0};
  for (size_t at = 0; at < size;) {
    Header header;
    if (size - at < sizeof header)
      return (Archive){0};
    memcpy(&header, bytes + at, sizeof header);
    at += sizeof header;
    if (header.name_size > size - at || header.data_size > size - at - header.name_size)
      return (Archive){0};
    const char *name = arena_string(arena, bytes + at, header.name_size);
    PUSH(arena, archive,
         (ArchiveEntry){(EntryKind)header.kind,
                        name,
                        {arena_string(arena, bytes + at + header.name_size, header.data_size),
                         header.data_size}});
    at += header.name_size + header.data_size;
  }
  return archive;
}

Archive archive_read(Arena *arena, const char *path) {
  Archive archive = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return archive;
  Trailer trailer;
  off_t end = lseek(file, -(off_t)sizeof trailer, SEEK_END);
  if (end >= 0 && read(file, &trailer, sizeof trailer) == sizeof trailer &&
      memcmp(trailer.version, VERSION, sizeof VERSION) == 0 && trailer.size <= (uint64_t)end) {
    char *bytes = arena_alloc(arena, trailer.size);
    if (pread(file, bytes, trailer.size, end - (off_t)trailer.size) == (ssize_t)trailer.size &&
        hash_bytes(bytes, trailer.size) == trailer.checksum)
      archive = parse(arena, bytes, trailer.size);
  }
  close(file);
  return archive;
}

Bytes archive_bytes(Arena *arena, Archive archive) {
  Text text = {.arena = arena};
  for (int i = 0; i < archive.count; i++) {
    const ArchiveEntry *entry = &archive.items[i];
    Header header = {entry->kind, strlen(entry->name), entry->data.size};
    text_add_bytes(&text, &header, sizeof header);
    text_add_bytes(&text, entry->name, header.name_size);
    text_add_bytes(&text, entry->data.data, entry->data.size);
  }
  Trailer trailer = {.size = text.length, .checksum = hash_bytes(text_string(&text), text.length)};
  memcpy(trailer.version, VERSION, sizeof VERSION);
  text_add_bytes(&text, &trailer, sizeof trailer);
  return (Bytes){text.chars, text.length};
}

const char *archive_write(Arena *arena, const char *path, Bytes host, Archive archive, int mode) {
  Text all = {.arena = arena};
  Bytes tail = archive_bytes(arena, archive);
  text_add_bytes(&all, host.data, host.size);
  text_add_bytes(&all, tail.data, tail.size);
  return file_replace(arena, path, (Bytes){all.chars, all.length}, mode);
}

const ArchiveEntry *archive_find(Archive archive, EntryKind kind, const char *name) {
  for (int i = 0; i < archive.count; i++)
    if (archive.items[i].kind == kind && text_equal(archive.items[i].name, name))
      return &archive.items[i];
  return NULL;
}
