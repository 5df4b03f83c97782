// guest ADDRESS NAME: a guest of the match that support/checks.js describes.
#include <stdio.h>

#include "playing.h"

static void report(tw_client* client, const tw_view* view) {
  const char* map = art_of(client)->map_title.data;
  if (connection_of(client)->stats->transport == TW_TRANSPORT_UDP) printf("%s: on udp\n", map);
  if (view->own_body != NULL && view->own_body->velocity.x > 10) printf("%s: dashed\n", map);
  for (uint32_t i = 0; i < view->bodies.count; ++i) {
    const tw_body* body = TW_AT(tw_body, view->bodies, i);
    const tw_player* player = player_of(view, body->player);
    if (player != NULL && body->velocity.x > 1) printf("%s: %s moves\n", map, player->name.data);
  }
  for (uint32_t i = 0; i < view->events.count; ++i) {
    const tw_event* event = TW_AT(tw_event, view->events, i);
    if (event->type == TW_EVENT_ANNOUNCEMENT)
      must(client, tw_chat(client, event->as.announcement->text.data, false));
    if (event->type == TW_EVENT_CHAT_LINE)
      printf("%s: %s says %s\n", map, event->as.chat_line->name.data, event->as.chat_line->text.data);
    if (event->type == TW_EVENT_CONTACT)
      printf("%s: %s touches %s\n", map, event->as.contact->a->kind.data, event->as.contact->b->kind.data);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  tw_client* client = start_joining(argv[1], argv[2], NULL, NULL);
  while (connection_of(client)->state != TW_STATE_ENDED) {
    const tw_view* view = next_frame(client);
    if (!view->ready) continue;
    report(client, view);
    steer(client, (tw_vec2){connection_of(client)->tick % 60 < 30 ? 1.0F : -1.0F, 0}, "dash");
  }
  printf("%s\n", connection_of(client)->ending_text.data);
  tw_destroy(client);
  return 0;
}
