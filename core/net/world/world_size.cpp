#include "net/world/world_size.hpp"

#include "sim/def/definition.hpp"
#include "tilewire/v1/world.pb.h"

namespace tilewire::net {
namespace {

/// What a `std::map` adds to each of its entries.
constexpr std::size_t map_node_bytes = 48;

/// The bytes of a list in which each item of the message becomes an `Item`.
template <class Item, class List>
std::size_t bytes_as(const List& list) {
  return static_cast<std::size_t>(list.size()) * sizeof(Item);
}

std::size_t bytes_of(const google::protobuf::RepeatedPtrField<std::string>& texts) {
  std::size_t total = bytes_as<std::string>(texts);
  for (const std::string& text : texts) total += text.size();
  return total;
}

std::size_t bytes_of(const google::protobuf::RepeatedPtrField<v1::Value>& values) {
  std::size_t total = 0;
  for (const v1::Value& value : values)
    total += sizeof(Settings::Entry) + map_node_bytes + value.name().size() * (value.is_boolean() ? 2 : 1) +
             value.text().size();
  return total;
}

std::size_t bytes_of(const v1::Kind& kind) {
  std::size_t choices = bytes_as<sim::SpriteChoice>(kind.sprite_choices()) + kind.sprite_by().size();
  for (const v1::SpriteChoice& choice : kind.sprite_choices())
    choices += choice.when().text().size() + choice.motion().size();
  std::size_t parts = bytes_as<sim::Part>(kind.parts());
  for (const v1::Part& part : kind.parts()) parts += part.name().size() + bytes_as<sim::Convex>(part.shape());
  std::size_t names = kind.line().ByteSizeLong();
  for (const v1::Weapon& weapon : kind.weapons()) names += weapon.ammo().size();
  return sizeof(sim::Kind) + parts + names + choices + kind.name().size() + kind.veto().size() +
         kind.move().type().size() + bytes_as<sim::Convex>(kind.shape()) +
         bytes_as<Vec2>(kind.path().points()) + bytes_as<sim::Weapon>(kind.weapons()) +
         bytes_as<sim::Gid>(kind.sprites()) + bytes_of(kind.values()) + bytes_of(kind.move().settings());
}

std::size_t bytes_of(const v1::Map& map) {
  std::size_t total = bytes_as<sim::Tileset>(map.tilesets()) + bytes_of(map.images()) +
                      bytes_as<std::uint32_t>(map.transparent_colours()) +
                      bytes_as<sim::Scenery>(map.scenery());
  for (const v1::TileLayer& layer : map.layers())
    total += sizeof(sim::TileLayer) + layer.name().size() + bytes_as<sim::Gid>(layer.gids()) +
             layer.classes().size();
  for (const v1::Tile& tile : map.tiles())
    total += sizeof(sim::Tile) + map_node_bytes + bytes_as<sim::Convex>(tile.shape());
  for (const v1::Animation& animation : map.animations()) {
    total += sizeof(sim::Animation) + map_node_bytes + bytes_as<sim::Gid>(animation.frames()) +
             bytes_as<std::uint32_t>(animation.ends());
  }
  return total;
}

}  // namespace

std::size_t decoded_bytes(const v1::WorldDef& world) {
  std::size_t total = bytes_of(world.teams()) + bytes_of(world.buttons()) + bytes_of(world.categories()) +
                      bytes_of(world.map()) + world.title().size() + world.map_title().size() +
                      bytes_of(world.hud());
  for (const v1::TileClass& tile_class : world.classes())
    total += sizeof(sim::TileClass) + tile_class.name().size();
  for (const v1::Kind& kind : world.kinds()) total += bytes_of(kind);
  for (const v1::Control& control : world.controls())
    total += sizeof(sim::Control) + bytes_of(control.keys());
  for (const v1::Sound& sound : world.sounds())
    total += sizeof(sim::Sound) + sound.name().size() + sound.file().size();
  for (const v1::Script& script : world.scripts())
    total += sizeof(sim::Script) + script.name().size() + script.source().size();
  return total;
}

}  // namespace tilewire::net
