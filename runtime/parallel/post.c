#include "runtime/parallel/post.h"

const char CHECKPOINT_MISFIT[] = "the search is not planned as it was when it was saved";

static size_t bytes_for(const Crew *crew) {
  return (size_t)crew->size * (sizeof(Mailbag) + 2 * sizeof(Parcel));
}

bool post_open(Post *post, Crew *crew, Budget *budget) {
  *post = (Post){.crew = crew, .budget = budget, .bags = budget_alloc(budget, bytes_for(crew))};
  if (!post->bags)
    return false;
  post->out = (Parcel *)(post->bags + crew->size);
  post->in = post->out + crew->size;
  return true;
}

void post_close(Post *post) {
  if (!post->bags)
    return;
  for (int worker = 0; worker < post->crew->size; worker++)
    budget_release(post->budget, &post->bags[worker].words);
  budget_release(post->budget, &post->stowed);
  budget_free(post->budget, post->bags, bytes_for(post->crew));
}

bool post_reserve(Post *post, size_t words) {
  for (Mailbag *bag = post->bags; bag < post->bags + post->crew->size; bag++)
    if (!budget_grow(post->budget, &bag->words, (bag->count + words) * sizeof(uint64_t)))
      return false;
  return true;
}

static bool exchange(Post *post, bool flag) {
  if (post->crew->exchange(post->crew, post->out, post->in, &flag))
    return flag;
  for (int worker = 0; worker < post->crew->size; worker++)
    post->in[worker] = (Parcel){0};
  return false;
}

bool post_deliver(Post *post, bool flag) {
  for (int worker = 0; worker < post->crew->size; worker++) {
    post->out[worker] = (Parcel){post->bags[worker].words.data, post->bags[worker].count};
    post->bags[worker].count = 0;
  }
  return exchange(post, flag);
}

static bool tell_all(Post *post, Parcel parcel, bool flag) {
  for (int worker = 0; worker < post->crew->size; worker++)
    post->out[worker] = parcel;
  return exchange(post, flag);
}

Parcel post_poll(Post *post, Parcel offered, bool *flag) {
  *flag = tell_all(post, offered, *flag);
  for (int worker = 0; worker < post->crew->size; worker++)
    if (post->in[worker].count)
      return post->in[worker];
  return (Parcel){0};
}

uint64_t post_sum(Post *post, uint64_t number) {
  uint64_t sum = 0;
  tell_all(post, (Parcel){&number, 1}, false);
  for (int worker = 0; worker < post->crew->size; worker++)
    sum += post->in[worker].count ? post->in[worker].words[0] : 0;
  return sum;
}

void post_stow(Post *post, const void *words, size_t count) {
  if (budget_grow(post->budget, &post->stowed, ((size_t)post->stowed_count + 1) * sizeof(Parcel)))
    ((Parcel *)post->stowed.data)[post->stowed_count++] = (Parcel){words, count};
}

void post_save(Post *post) {
  post->crew->save(post->crew, post->stowed.data, post->stowed_count);
  post->stowed_count = 0;
}

Parcel post_unstow(Post *post) {
  return post->unstowed_count < post->crew->resumed_count
             ? post->crew->resumed[post->unstowed_count++]
             : (Parcel){0};
}

const uint64_t *post_unstow_exactly(Post *post, size_t count) {
  Parcel parcel = post_unstow(post);
  if (parcel.count == count)
    return parcel.words;
  budget_stop(post->budget, STOP_CHECKPOINT, CHECKPOINT_MISFIT);
  return NULL;
}
