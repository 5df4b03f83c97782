// The methods of `Lobby` that load a joining player's document, just before the player takes a seat.
#include <algorithm>
#include <utility>

#include "lobby/lobby.hpp"
#include "match/storage/document_json.hpp"
#include "store/store.hpp"

namespace tilewire::lobby {

void Lobby::load_document(match::StreamId id, Stream& stream) {
  const std::string identity = stream.request->player->identity;
  stream.document_load = is_leaving(identity) ? DocumentLoad::postponed : DocumentLoad::reading;
  if (stream.document_load == DocumentLoad::postponed) return;
  store_->load_document(identity, [this, id](std::optional<store::LoadedDocument> loaded) {
    on_document(id, std::move(loaded));
  });
}

void Lobby::on_document(match::StreamId id, std::optional<store::LoadedDocument> loaded) {
  const auto found = streams_.find(id);
  if (found == streams_.end()) return;
  Stream& stream = found->second;
  match::PlayerJoin& player = *stream.request->player;
  if (!loaded) {
    refuse(id, {{net::Reason::refused, "the server cannot read your saved data now, so try again later"}});
  } else if (!match::is_document(loaded->document.json)) {
    refuse(id, {{net::Reason::refused, "your saved data is damaged, so ask the server's operator for help"}});
  } else if (stream.document_load == DocumentLoad::outdated || is_leaving(player.identity)) {
    load_document(id, stream);
  } else {
    stream.document_load = DocumentLoad::none;
    player.document = std::move(loaded);
    on_ready(id, stream);
  }
}

bool Lobby::is_leaving(const std::string& identity) const {
  return std::ranges::any_of(directory_.sessions(), [&](const auto& entry) {
    const Directory::Session& session = entry.second;
    return session.identity == identity &&
           (session.leaving || directory_.matches().at(session.match).closing);
  });
}

void Lobby::on_player_gone(const std::string& identity) {
  std::vector<match::StreamId> postponed;
  for (const match::StreamId id : unfinished_) {
    Stream& stream = streams_.at(id);
    if (stream.document_load == DocumentLoad::none || stream.request->player->identity != identity) continue;
    if (stream.document_load == DocumentLoad::postponed) postponed.push_back(id);
    stream.document_load = DocumentLoad::outdated;
  }
  for (const match::StreamId id : postponed) load_document(id, streams_.at(id));
}

}  // namespace tilewire::lobby
