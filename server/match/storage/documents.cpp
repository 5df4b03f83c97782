#include "match/storage/documents.hpp"

#include <algorithm>

#include "script/script_mode.hpp"

namespace tilewire::match {

void Documents::open(PlayerId player, const std::optional<store::LoadedDocument>& loaded,
                     lua::ScriptMode* script) {
  const auto same = std::ranges::find_if(by_player_, [&](const auto& entry) {
    return loaded && entry.second->document.player == loaded->document.player;
  });
  if (same == by_player_.end()) {
    by_player_[player] = std::make_shared<Open>(Open{loaded ? loaded->document : store::Document{}});
    return;
  }
  Open& shared = *(by_player_[player] = same->second);
  if (loaded->written_in > shared.document.session) {
    // The player has played elsewhere in the meantime, or the document has been deleted.
    forget_table(shared, script);
    shared = {loaded->document};
  }
  shared.document.session = std::max(shared.document.session, loaded->document.session);
}

void Documents::close(PlayerId player, lua::ScriptMode* script) {
  const auto entry = by_player_.extract(player);
  save(*entry.mapped(), script);
  if (entry.mapped().use_count() == 1) forget_table(*entry.mapped(), script);
}

void Documents::set_json(PlayerId player, std::string json) {
  Open& open = *by_player_.at(player);
  open.changed |= json != open.document.json;
  open.document.json = std::move(json);
  in_use_ = true;
}

std::int64_t Documents::lend_to_script(PlayerId player) {
  Open& open = *by_player_.at(player);
  if (open.table == 0) open.table = ++last_table_;
  in_use_ = true;
  return open.table;
}

void Documents::save_some(Tick now, int period, lua::ScriptMode* script) {
  for (int saves = 0; in_use_ && saves < max_saves_per_tick; ++saves) {
    Open* longest_due = nullptr;
    for (const auto& [player, open] : by_player_) {
      if ((open->table == 0 && !open->changed) || open->next_save > now) continue;
      if (longest_due == nullptr || open->next_save < longest_due->next_save) longest_due = open.get();
    }
    if (longest_due == nullptr) return;
    longest_due->next_save = now + period;
    save(*longest_due, script);
  }
}

void Documents::save_all(lua::ScriptMode* script) {
  for (const auto& [player, open] : by_player_) save(*open, script);
}

void Documents::save(Open& open, lua::ScriptMode* script) {
  try {
    std::optional<std::string> json;
    if (open.table != 0 && script != nullptr) json = script->saved_json(open.table);
    open.changed |= json && *json != open.document.json;
    if (json) open.document.json = std::move(*json);
  } catch (const Error& failure) {
    if (error_.empty()) error_ = failure.what();
    forget_table(open, script);
  }
  if (!std::exchange(open.changed, false) || open.document.player.empty()) return;
  ++open.document.revision;
  send_(open.document);
}

void Documents::forget_table(Open& open, lua::ScriptMode* script) {
  if (open.table != 0 && script != nullptr) script->forget_saved(open.table);
  open.table = 0;
}

}  // namespace tilewire::match
