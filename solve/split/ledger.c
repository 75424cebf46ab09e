#include "solve/split/ledger.h"

Stretch ledger_grant(Ledger *ledger, uint64_t most) {
  uint64_t end = ledger->total;
  for (int i = 0; i < ledger->done.count && end == ledger->total; i++)
    if (ledger->done.items[i].first > ledger->next)
      end = ledger->done.items[i].first;
    else if (ledger->done.items[i].end > ledger->next)
      ledger->next = ledger->done.items[i].end;
  Stretch granted = {ledger->next, end - ledger->next > most ? ledger->next + most : end};
  ledger->next = granted.end;
  return granted;
}

void ledger_mark_done(Ledger *ledger, Stretch stretch) {
  if (stretch.first >= stretch.end)
    return;
  ledger->done_count += stretch.end - stretch.first;
  PUSH(ledger->arena, ledger->done, stretch);
  Stretch *done = ledger->done.items;
  int place = ledger->done.count - 1, kept = 0;
  for (; place > 0 && done[place - 1].first > stretch.first; place--)
    done[place] = done[place - 1];
  done[place] = stretch;
  for (int i = 1; i < ledger->done.count; i++)
    if (done[kept].end == done[i].first)
      done[kept].end = done[i].end;
    else
      done[++kept] = done[i];
  ledger->done.count = kept + 1;
}

void ledger_write(const Ledger *ledger, Packet *packet) {
  packet_add(packet, ledger->total);
  packet_add(packet, (uint64_t)ledger->done.count);
  for (int i = 0; i < ledger->done.count; i++) {
    packet_add(packet, ledger->done.items[i].first);
    packet_add(packet, ledger->done.items[i].end);
  }
  packet_add_rows(packet, &ledger->rows);
}

bool ledger_read(Ledger *ledger, Parcel *parcel) {
  if (parcel_take(parcel) != ledger->total)
    return false;
  for (uint64_t left = parcel_take(parcel); left > 0 && parcel->count; left--) {
    uint64_t first = parcel_take(parcel);
    ledger_mark_done(ledger, (Stretch){first, parcel_take(parcel)});
  }
  return parcel_add_rows_to(parcel, &ledger->rows);
}
