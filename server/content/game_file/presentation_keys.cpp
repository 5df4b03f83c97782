#include "content/game_file/presentation_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "content/io/files.hpp"
#include "content/selectors.hpp"
#include "content/tiled/element.hpp"

namespace tilewire::content {
namespace {

constexpr Settings::Range sprite_lengths{0.01, 4096};

/// Reads one name or a list of names, each with `read`.
template <class Read>
std::vector<std::string> read_distinct(const ConfigNode& list, std::size_t most, Read read) {
  if (list.one_or_many().size() > most)
    list.refuse(fmt::format("lists {}, and the limit is {}", list.items.size(), most));
  std::vector<std::string> names;
  for (const ConfigNode& item : list.one_or_many()) {
    if (sim::index_of(names, read(item))) item.refuse(fmt::format("has \"{}\" twice", item.text()));
    names.push_back(item.text());
  }
  return names;
}

/// The values of `KeyboardEvent.code` that a game can use, and the mouse's buttons.
std::vector<std::string> key_codes() {
  std::vector<std::string> codes;
  std::istringstream words(
      "MouseLeft MouseMiddle MouseRight Space Enter Tab Backspace CapsLock ShiftLeft ShiftRight "
      "ControlLeft ControlRight AltLeft AltRight ArrowLeft ArrowRight ArrowUp ArrowDown "
      "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash "
      "IntlBackslash IntlRo IntlYen Insert Delete Home End PageUp PageDown ContextMenu Pause NumLock "
      "ScrollLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEqual "
      "NumpadEnter");
  for (std::string word; words >> word;) codes.push_back(word);
  for (char letter = 'A'; letter <= 'Z'; ++letter) codes.push_back(fmt::format("Key{}", letter));
  for (int i = 0; i <= 9; ++i)
    codes.insert(codes.end(), {fmt::format("Digit{}", i), fmt::format("Numpad{}", i)});
  for (int i = 1; i <= 12; ++i) codes.push_back(fmt::format("F{}", i));
  return codes;
}

const std::string& read_key_code(const ConfigNode& node) {
  static const std::vector<std::string> codes = key_codes();
  const std::string& name = node.text();
  if (sim::index_of(codes, name)) return name;
  if (name == "Escape" || name.starts_with("Meta"))
    node.refuse(fmt::format("has \"{}\", which is kept for the menu, the browser and the system", name));
  // The usual mistake is to leave out a part of the code, as in "F", "1" or "Shift".
  for (const std::string& longer : {"Key" + name, "Digit" + name, "Arrow" + name, name + "Left"}) {
    const auto meant = std::ranges::find(codes, lower_case(longer), lower_case);
    if (meant != codes.end())
      throw Error(fmt::format(R"({}: unknown key code "{}"; did you mean "{}"?)", node.place, name, *meant));
  }
  return codes[node.name_in("key code", codes)];
}

sim::Control read_control(const ConfigNode& entry, const sim::WorldDef& def) {
  const std::size_t button =
      entry.located([&] { return sim::require_name("button", entry.key, def.buttons); });
  if (entry.one_or_many().empty()) entry.refuse("needs at least one key");
  return {static_cast<std::uint32_t>(button), read_distinct(entry, sim::max_keys_of_button, read_key_code)};
}

sim::SpriteChoice read_picture(const ConfigNode& node, const KindContext& context) {
  if (node.is<std::int64_t>()) return {.gid = static_cast<sim::Gid>(node.integer(1, 0xFFFFFFFF))};
  if (!node.is<std::string>()) node.refuse(R"(must be a gid, a tile such as "tileset:3", or an image file)");
  // The name of an image has an extension, and the name of a tile ends in a number.
  const std::size_t last = node.text().find_last_of(".:");
  if (last != std::string::npos && node.text()[last] == '.')
    return {.image = context.assets->image_named(node)};
  return {.gid = read_tile_name(node, *context.map)};
}

/// Adds one picture, or one for each team.
void add_pictures(const ConfigNode& list, const std::optional<Value>& when, std::string_view motion,
                  const KindContext& context, std::vector<sim::SpriteChoice>& choices) {
  const std::span<const ConfigNode> pictures = list.one_or_many();
  if (pictures.size() != 1 && pictures.size() != context.def->teams.size())
    list.refuse("must be one gid, or one for each team");
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    if (choices.size() == sim::max_sprite_choices)
      list.refuse(fmt::format("is a picture too many: the limit for a kind is {}", sim::max_sprite_choices));
    sim::SpriteChoice& choice = choices.emplace_back(read_picture(pictures[i], context));
    choice.team = pictures.size() == 1 ? Team::none : Team{static_cast<std::uint8_t>(i + 1)};
    choice.when = when;
    choice.motion = motion;
  }
}

void read_sprites_by_motion(const ConfigNode& table, const std::optional<Value>& when,
                            const KindContext& context, sim::Kind& kind) {
  using namespace sim::motions;
  when ? table.allow_keys({idle, run, air}) : table.allow_keys({idle, run, air, "by"});
  if (const ConfigNode* flying = table.find(air); flying != nullptr && context.def->gravity.y <= 0)
    flying->refuse("has no effect unless `gravity` points down");
  add_pictures(table.at(idle), when, idle, context, kind.sprite_choices);
  for (const ConfigNode& entry : table.entries()) {
    if (entry.key != idle) add_pictures(entry, when, entry.key, context, kind.sprite_choices);
  }
}

/// A key of the table is a number if it can be read as one. As in `values`, true and false are 1 and 0.
Value value_of_key(const std::string& key) {
  if (key == "true" || key == "false") return key == "true" ? 1.0 : 0.0;
  const std::optional<double> amount = tiled::parse_number(key);
  return amount ? Value(*amount) : Value(key);
}

void read_sprites_by_value(const ConfigNode& table, const KindContext& context, sim::Kind& kind) {
  kind.sprite_by = read_label(table.at("by"));
  const auto declared = kind.values.find(kind.sprite_by);
  const bool is_text = declared != kind.values.end() && std::holds_alternative<std::string>(declared->second);
  const bool is_number = declared != kind.values.end() && !is_text;
  for (const ConfigNode& entry : table.entries()) {
    if (entry.key == "by") continue;
    const bool is_by_motion = entry.is<ConfigNode::Table>();
    if (is_by_motion && entry.find(sim::motions::idle) == nullptr)
      entry.refuse(
          R"(must be a picture, or a table with "idle". A key with a dot needs quotes, as in "0.5" = 3)");
    const Value when = is_text ? Value(entry.key) : value_of_key(entry.key);
    if (is_number && !std::holds_alternative<double>(when))
      entry.refuse(fmt::format("has no effect, since the value \"{}\" is a number", kind.sprite_by));
    if (is_by_motion) read_sprites_by_motion(entry, when, context, kind);
    if (!is_by_motion) add_pictures(entry, when, "", context, kind.sprite_choices);
  }
  if (kind.sprite_choices.empty()) table.refuse("needs a picture for at least one value, as in 0 = 20");
}

void read_sprite(const ConfigNode& sprite, const KindContext& context, sim::Kind& kind) {
  std::vector<sim::SpriteChoice>& choices = kind.sprite_choices;
  if (!sprite.is<ConfigNode::Table>()) {
    add_pictures(sprite, std::nullopt, "", context, choices);
  } else if (sprite.find("by") != nullptr) {
    read_sprites_by_value(sprite, context, kind);
  } else {
    read_sprites_by_motion(sprite, std::nullopt, context, kind);
  }
  // The default pictures also go into `sprites`, which is all that a client of release 0.1 reads.
  for (const sim::SpriteChoice& choice : choices) {
    if (choice.when == choices.front().when && choice.motion == choices.front().motion)
      kind.sprites.push_back(choice.gid);
  }
  if (!sprite.is<ConfigNode::Table>() && std::ranges::count(kind.sprites, 0U) == 0) choices.clear();
}

Vec2 read_sprite_size(const ConfigNode& size, const sim::Kind& kind) {
  if (size.is<ConfigNode::List>()) return size.pair(sprite_lengths);
  if (!size.is<std::string>() || size.text() != "body")
    size.refuse(R"(must be "body", or a width and a height in tiles, as in [1, 2])");
  return {kind.outline.width, kind.outline.height};
}

sim::KindSounds read_kind_sounds(const ConfigNode& table, Assets& assets) {
  table.allow_keys({"spawn", "remove", "ray"});
  const auto read = [&](std::string_view key) {
    const ConfigNode* name = table.find(key);
    return name != nullptr ? std::optional(assets.sound_named(*name)) : std::nullopt;
  };
  return {read("spawn"), read("remove"), read("ray")};
}

sim::Line read_line(const ConfigNode& table) {
  table.allow_keys({"to", "when"});
  const ConfigNode& to = table.at("to");
  if (to.list().size() != 2 || !to.items[0].is<std::string>())
    to.refuse(R"(must name two slots or values, as in ["hook_x", "hook_y"])");
  const ConfigNode* when = table.find("when");
  return {read_label(to.items[0]), read_label(to.items[1]), when != nullptr ? read_label(*when) : ""};
}

}  // namespace

const std::string& read_label(const ConfigNode& node) {
  if (node.text().empty() || node.text().size() > sim::max_label_bytes)
    node.refuse(
        fmt::format("must have from 1 to {} bytes, not {}", sim::max_label_bytes, node.text().size()));
  return node.text();
}

void read_presentation(const ConfigNode& file, Assets& assets, sim::WorldDef& def) {
  if (const ConfigNode* title = file.find("title")) def.title = read_label(*title);
  if (const ConfigNode* hud = file.find("hud")) {
    def.hud = read_distinct(*hud, sim::max_hud_values, read_label);
    if (sim::index_of(def.hud, sim::match_value_prefix)) hud->refuse(R"(has "match." with no name after it)");
  }
  for (const ConfigNode& entry : entries_of(file, "controls"))
    def.controls.push_back(read_control(entry, def));
  for (const ConfigNode& entry : entries_of(file, "sounds")) assets.declare_sound(entry);
}

void read_presentation(const ConfigNode& table, const KindContext& context, sim::Kind& kind) {
  if (const ConfigNode* sprite = table.find("sprite")) read_sprite(*sprite, context, kind);
  if (const ConfigNode* size = table.find("sprite_size")) kind.sprite_size = read_sprite_size(*size, kind);
  if (const ConfigNode* z = table.find("z")) kind.z = z->real({-sim::max_z, sim::max_z});
  if (const ConfigNode* line = table.find("line")) kind.line = read_line(*line);
  if (const ConfigNode* sounds = table.find("sounds"))
    kind.sounds = read_kind_sounds(*sounds, *context.assets);
}

void require_sprite_gids(const ConfigNode& list) {
  for (const ConfigNode& gid : list.one_or_many()) gid.integer(1, 0xFFFFFFFF);
}

}  // namespace tilewire::content
