// Reads the keys of the game file that say how a game looks and sounds.
#pragma once

#include "content/assets.hpp"
#include "content/config/config_node.hpp"
#include "content/game_file/kind_keys.hpp"

namespace tilewire::content {

/// Reads a name or a title that goes to clients.
const std::string& read_label(const ConfigNode& node);
/// Reads `title`, `hud`, `[controls]` and `[sounds]`. The buttons of `def` must already be filled in.
void read_presentation(const ConfigNode& file, Assets& assets, sim::WorldDef& def);
/// Reads a kind's `sprite`, `z` and `sounds`.
void read_presentation(const ConfigNode& table, const KindContext& context, sim::Kind& kind);

/// Throws unless it is a gid or a list of gids. In format 1, a Tiled property can give no other `sprite`.
void require_sprite_gids(const ConfigNode& list);

}  // namespace tilewire::content
