#include "net/snapshot/removal_codec.hpp"

#include "net/codec/event_codec.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {

RemovalRows::Row removal_row(const Departure& departure, Tick now) {
  return {static_cast<std::int32_t>(departure.id), static_cast<std::int32_t>(now - departure.tick),
          static_cast<std::int32_t>(departure.reason)};
}

void encode(const Departure& departure, Tick now, v1::Gone& out) {
  out.set_id(number(departure.id));
  out.set_ticks_ago(static_cast<std::uint32_t>(now - departure.tick));
  out.set_reason(static_cast<v1::Removal>(departure.reason));
}

std::vector<Departure> decode_departures(const v1::Snapshot& snapshot) {
  const Tick now = decode_tick(snapshot.tick());
  std::vector<Departure> all;
  for (const v1::Gone& gone : snapshot.gone())
    all.push_back({BodyId{gone.id()}, now - gone.ticks_ago(), decode(gone.reason())});
  RemovalRows::decode(snapshot.removals(), "removal", [&](const RemovalRows::Row& row) {
    const auto [id, ticks_ago, reason] = row;
    all.push_back({static_cast<BodyId>(id), now - static_cast<std::uint32_t>(ticks_ago),
                   decode(static_cast<v1::Removal>(reason))});
  });
  return all;
}

}  // namespace tilewire::net
