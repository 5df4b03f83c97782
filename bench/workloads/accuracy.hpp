// Compares what clients draw with where the server had each body.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tilewire/client.hpp"
#include "tilewire/match.hpp"

namespace tilewire::workloads {

class Accuracy {
 public:
  /// A body counts as undrawn only if it is at least this old.
  static constexpr std::int64_t grace_ticks = 15;

  struct Result {
    std::size_t expected = 0;
    std::size_t undrawn = 0;
    /// In tiles, for each expected body that was drawn, sorted.
    std::vector<float> errors{};

    double undrawn_share() const { return static_cast<double>(undrawn) / static_cast<double>(expected); }
    float error(double quantile) const {
      return errors.at(static_cast<std::size_t>(quantile * static_cast<double>(errors.size() - 1)));
    }
  };

  /// Call it in every tick of the server.
  void record(const Match& match, std::string_view kind) {
    now_ = number(match.tick());
    for (const Body& body : match.bodies(kind))
      paths_.try_emplace(body.id(), Path{now_}).first->second.places.push_back(body.position());
  }

  /// Notes a client's present frame.
  void sample(const Client& client) {
    if (client.own_body() == nullptr) return;
    const double lead = client.stats().lead.count() * client.level().tick_rate();
    Frame& frame = frames_.emplace_back(
        Frame{.server_tick = now_,
              .newest = number(client.tick()) - 1 - static_cast<std::int64_t>(lead + 1e-6),
              .predicted = number(client.tick()),
              .viewer = client.own_body()->position});
    for (const BodyView& body : client.bodies())
      frame.bodies[body.id] = {body.position, body.server_position};
  }

  /// For the bodies within `range` of each player. A body's error is the larger of two: how far it is drawn
  /// from its true path of the last moments, and how wrong the client is about its place in the newest
  /// snapshot.
  Result result(float range) const {
    Result result;
    for (const Frame& frame : frames_) {
      for (const auto& [id, path] : paths_) {
        const bool alive = path.first + grace_ticks <= frame.server_tick && path.has(frame.newest) &&
                           path.has(frame.predicted);
        if (!alive || length(path.at(frame.newest) - frame.viewer) > range) continue;
        ++result.expected;
        const auto drawn = frame.bodies.find(id);
        if (drawn == frame.bodies.end()) {
          ++result.undrawn;
          continue;
        }
        result.errors.push_back(std::max(
            path.distance_to(drawn->second.position, frame.newest - longest_delay_ticks, frame.predicted),
            length(drawn->second.server_position - path.at(frame.newest))));
      }
    }
    std::ranges::sort(result.errors);
    return result;
  }

 private:
  static constexpr std::int64_t longest_delay_ticks = 8;

  struct Path {
    std::int64_t first = 0;
    std::vector<Vec2> places{};

    bool has(std::int64_t tick) const { return tick >= first && tick - first < std::ssize(places); }
    Vec2 at(std::int64_t tick) const { return places[static_cast<std::size_t>(tick - first)]; }
    float distance_to(Vec2 point, std::int64_t from, std::int64_t to) const {
      float least = std::numeric_limits<float>::infinity();
      for (std::int64_t tick = std::max(from, first); tick < to; ++tick) {
        const Vec2 step = at(tick + 1) - at(tick);
        const float share = step == Vec2{} ? 0 : dot(point - at(tick), step) / dot(step, step);
        least = std::min(least, length(at(tick) + step * std::clamp(share, 0.0F, 1.0F) - point));
      }
      return least;
    }
  };

  struct Drawn {
    Vec2 position{};
    Vec2 server_position{};
  };

  struct Frame {
    std::int64_t server_tick = 0;
    std::int64_t newest = 0;
    std::int64_t predicted = 0;
    Vec2 viewer{};
    std::unordered_map<BodyId, Drawn> bodies{};
  };

  std::int64_t now_ = 0;
  std::map<BodyId, Path> paths_;
  std::vector<Frame> frames_;
};

}  // namespace tilewire::workloads
