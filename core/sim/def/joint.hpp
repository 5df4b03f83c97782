// The joints of a kind and of a body, and the checks that both get.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tilewire/joint.hpp"
#include "tilewire/settings.hpp"

namespace tilewire::sim {

/// The most joints that can be made for one body. With these, its properties still fit into a datagram.
inline constexpr std::size_t max_joints = 6;
inline constexpr Settings::Range joint_length{0.01, 1000};
/// By `JointType`.
inline constexpr std::array<std::string_view, 5> joint_type_names{"hinge", "slider", "rope", "spring",
                                                                  "weld"};

/// A joint that has been made.
struct Joint {
  JointId id{};
  /// Its `anchor` is set. So are its `length` and its motor's `force`, if it has those.
  JointDef def{};
  /// The body's angle minus the other's, when the joint was made.
  float angle = 0;

  /// Whether it keeps its two bodies from colliding.
  bool is_rigid() const { return def.type != JointType::rope && def.type != JointType::spring; }
  bool operator==(const Joint&) const = default;
};

/// A joint that each body of a kind starts with.
struct JointPlan {
  /// Its `to` is not set.
  JointDef def{};
  /// The other body, by its tag or by the index of its Tiled object. With neither, the other end is the map.
  std::optional<std::int64_t> tag{};
  std::optional<std::size_t> object{};
  /// Where the game file names the other body.
  std::string place{};
};

/// Throws an `Error` that names the first field which is out of range, is missing or has no effect.
void validate(const JointDef& joint, bool to_map, int tick_rate);

}  // namespace tilewire::sim
