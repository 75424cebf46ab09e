#include "tests/differential/generate.h"

#include <string.h>

void shuffle(Writer *writer, Strings strings) {
  for (int i = strings.count - 1; i > 0; i--) {
    int j = roll(writer, 0, i);
    const char *held = strings.items[i];
    strings.items[i] = strings.items[j];
    strings.items[j] = held;
  }
}

const char *set_text(Writer *writer, Strings strings, int first, int count) {
  Text text = {.arena = writer->arena};
  for (int i = first; i < first + count && i < strings.count; i++)
    text_add(&text, "%s%s", i > first ? ", " : "", strings.items[i]);
  return text_format(writer->arena, "{%s}", text_string(&text));
}

void write_picture(Writer *writer, const char *heading, Strings symbols, int width) {
  text_add(&writer->text, "%s", heading);
  for (int i = 0; i < symbols.count; i++)
    text_add(&writer->text, "%s %s", i % width ? "" : "\n  |", symbols.items[i]);
  text_add(&writer->text, "\n");
}

void write_question(Writer *writer, int objective_percent) {
  if (chance(writer, objective_percent))
    say(writer, "<<minimize~maximize>> $aim<<~~~, $aim>>");
  say(writer, "<<~~count~count~count~count~list~unique~count by $number~count by <<$int~$bool~[0, "
              "1][$number]>>>>");
  if (is_offered(writer, "shown"))
    say_maybe(writer, 12, "answer $shown");
  if (is_offered(writer, "motions"))
    say_maybe(writer, 35, "up to $motions");
}

const char *generate_puzzle(Arena *arena, uint64_t seed, const char *kind, int size) {
  Families all[] = {play_families(),    route_families(), arrangement_families(), probe_families(),
                    class_families(),   layer_families(), group_families(),       count_families(),
                    value_families(),   part_families(),  start_families(),       snake_families(),
                    spelling_families()};
  LIST(const Family *) tickets = {0};
  for (int i = 0; i < COUNT_OF(all); i++)
    for (const Family *family = all[i].items; family < all[i].items + all[i].count; family++)
      for (int j = 0; j < family->weight && strstr(family->name, kind); j++)
        PUSH(arena, tickets, family);
  if (tickets.count == 0)
    return NULL;
  Writer writer = writer_new(arena, seed);
  writer.size = size;
  const Family *family = tickets.items[roll(&writer, 0, tickets.count - 1)];
  sayf(&writer, "puzzle \"%s\"", family->name);
  OFFER(&writer, "cmp", "==", "!=", "<", "<=", "<=", ">", ">=", ">=");
  family->write(&writer);
  return text_string(&writer.text);
}
