#include "solve/split/parts.h"

PartRange parts_grant(Parts *parts, uint64_t most) {
  uint64_t end = parts->total;
  for (int i = 0; i < parts->done.count && end == parts->total; i++)
    if (parts->done.items[i].first > parts->next)
      end = parts->done.items[i].first;
    else if (parts->done.items[i].end > parts->next)
      parts->next = parts->done.items[i].end;
  PartRange granted = {parts->next, end - parts->next > most ? parts->next + most : end};
  parts->next = granted.end;
  return granted;
}

void parts_mark_done(Parts *parts, PartRange range) {
  if (range.first >= range.end)
    return;
  parts->done_count += range.end - range.first;
  PUSH(parts->arena, parts->done, range);
  PartRange *done = parts->done.items;
  int place = parts->done.count - 1, kept = 0;
  for (; place > 0 && done[place - 1].first > range.first; place--)
    done[place] = done[place - 1];
  done[place] = range;
  for (int i = 1; i < parts->done.count; i++)
    if (done[kept].end == done[i].first)
      done[kept].end = done[i].end;
    else
      done[++kept] = done[i];
  parts->done.count = kept + 1;
}

void parts_write(const Parts *parts, Packet *packet) {
  packet_add(packet, parts->total);
  packet_add(packet, (uint64_t)parts->done.count);
  for (int i = 0; i < parts->done.count; i++) {
    packet_add(packet, parts->done.items[i].first);
    packet_add(packet, parts->done.items[i].end);
  }
  packet_add_rows(packet, &parts->rows);
}

bool parts_read(Parts *parts, Slice *slice) {
  if (slice_take(slice) != parts->total)
    return false;
  for (uint64_t left = slice_take(slice); left > 0 && slice->count; left--) {
    uint64_t first = slice_take(slice);
    parts_mark_done(parts, (PartRange){first, slice_take(slice)});
  }
  return slice_add_rows_to(slice, &parts->rows);
}
