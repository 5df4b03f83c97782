// What the two programs in C share.
#ifndef TILEWIRE_TESTS_PLAYING_H
#define TILEWIRE_TESTS_PLAYING_H

#include <tilewire/tilewire.h>

/// Ends the program with the client's message, unless the result is `TW_OK`.
void must(const tw_client* client, tw_result result);
tw_client* start_joining(const char* address, const char* name, const char* team, const char* player_key);
/// Waits for the next frame, updates, and returns the view.
const tw_view* next_frame(tw_client* client);
const tw_connection* connection_of(tw_client* client);
const tw_art* art_of(tw_client* client);
/// Holds down the button of this name, if it is not null.
void steer(tw_client* client, tw_vec2 move, const char* button);
/// Null if there is none.
const tw_player* player_of(const tw_view* view, uint32_t id);

#endif
