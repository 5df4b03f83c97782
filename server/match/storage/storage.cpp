#include "match/storage/storage.hpp"

#include "store/identity.hpp"
#include "store/store.hpp"

namespace tilewire::match {

struct Storage::OwnStore {
  explicit OwnStore(Leaderboards& boards)
      : reply([&boards](StoreAnswer answer) { boards.receive(std::move(answer)); }), service(store, reply) {}

  store::Store store;
  StoreService::Reply reply;
  StoreService service;
};

Storage::Storage(Send send)
    : has_own_store_(!send),
      send_(send
                ? std::move(send)
                : [this](StoreRequest
                             request) { own_store().service.handle(std::move(request), own_store().reply); }),
      documents_(send_) {}

Storage::~Storage() = default;

Storage::OwnStore& Storage::own_store() {
  if (!own_store_) own_store_ = std::make_unique<OwnStore>(leaderboards_);
  return *own_store_;
}

void Storage::prepare(PlayerJoin& join) {
  if (!has_own_store_ || join.bot) return;
  join.identity = join.account.empty() ? store::session_identity() : store::account_identity(join.account);
  if (join.account.empty()) return;
  own_store().store.load_document(
      join.identity, [&](std::optional<store::LoadedDocument> loaded) { join.document = std::move(loaded); });
}

}  // namespace tilewire::match
