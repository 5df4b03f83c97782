// Drives a real body by `way_to`.
#pragma once

#include <cstdlib>
#include <string>

#include "support/match_fixture.hpp"

namespace tilewire::test {

/// Steers until `way_to` says `arrived` or `unreachable`, the body is removed, or the time is up. Returns the
/// last status.
inline WayStatus travel(MatchFixture& table, const Body& body, Vec2 target, int seconds = 60) {
  Way way{WayStatus::searching};
  for (int tick = 0; tick < seconds * table.match().level().tick_rate() && body.exists(); ++tick) {
    way = table.match().way_to(body, target);
    body.steer(way.input);
    if (way.status == WayStatus::arrived || way.status == WayStatus::unreachable) break;
    table.run(1);
  }
  return way.status;
}

/// Whether `way_to` takes the body to where it covers the target.
inline testing::AssertionResult gets_to(MatchFixture& table, const Body& body, Vec2 target,
                                        int seconds = 60) {
  const Vec2 start = body.position();
  const WayStatus status = travel(table, body, target, seconds);
  if (!body.exists())
    return testing::AssertionFailure() << "it was removed between " << start << " and " << target;
  if (status == WayStatus::arrived && sim::distance(body.bounds(), Rect::around(target, {})) < 0.2F)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "from " << start << " to " << target << " it ended at "
                                     << body.position() << " with the status " << +number(status);
}

inline std::string picture_of(const Rows& rows) {
  std::string text;
  for (const std::string& row : rows) text += "\n" + row;
  return text;
}

/// The number of random maps in a property test. TILEWIRE_NAVIGATION_MAPS asks for a longer run.
inline std::uint64_t map_count(std::uint64_t usual) {
  const char* wanted = std::getenv("TILEWIRE_NAVIGATION_MAPS");
  return wanted != nullptr ? std::stoull(wanted) : usual;
}

}  // namespace tilewire::test
