// Reads a kind's `joints`.
#pragma once

#include "content/game.hpp"
#include "content/game_file/kind_keys.hpp"

namespace tilewire::content {

/// `list` may also be a single table.
std::vector<sim::JointPlan> read_joints(const ConfigNode& list, const KindContext& context);
/// Throws unless each body that a round starts with can make its joints, and no shot has any.
void check_joints(const sim::WorldDef& def, const Game& game);

}  // namespace tilewire::content
