#include "content/game_file/filter_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/masks.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

constexpr std::array<std::string_view, 4> mask_keys{"category", "collides", "contacts", "removed_by"};

bool is_named(const ConfigNode& mask) {
  return mask.is<std::string>() || (mask.is<ConfigNode::List>() && !mask.items.empty());
}

void add_category(const ConfigNode& where, const std::string& name, std::vector<std::string>& names) {
  if (name == "edge" || name.empty() || name.find(':') != std::string::npos) {
    where.refuse(fmt::format(
        "cannot use the name \"{}\": \"edge\" is the map's edge, and \":\" follows ally or enemy", name));
  }
  if (sim::index_of(names, name)) return;
  if (names.size() == sim::max_categories) {
    where.refuse(
        fmt::format("is one category too many: a game has up to {}. Let several kinds share a `category`",
                    sim::max_categories));
  }
  names.push_back(name);
}

bool uses_integers(std::span<const ConfigNode> declared, std::span<const ConfigNode> overrides) {
  const ConfigNode* named = nullptr;
  const ConfigNode* numbered = nullptr;
  for (const std::span<const ConfigNode> tables : {declared, overrides}) {
    for (const ConfigNode& table : tables) {
      for (const std::string_view key : mask_keys) {
        const ConfigNode* mask = table.find(key);
        if (mask == nullptr) continue;
        if (mask->is<std::int64_t>()) numbered = mask;
        if (is_named(*mask)) named = mask;
        if (named == nullptr || numbered == nullptr) continue;
        mask->refuse(fmt::format("mixes names and integers with {}: a file uses one or the other",
                                 (mask == named ? numbered : named)->place));
      }
    }
  }
  return numbered != nullptr;
}

void read_group(const ConfigNode& group, sim::Filter& filter) {
  filter.team_group = group.is<std::string>();
  if (filter.team_group) group.choice({"team"});
  filter.group = filter.team_group ? 0 : static_cast<std::int32_t>(group.integer(INT32_MIN, INT32_MAX));
}

void refuse_ineffective_collides(const ConfigNode& collides, const sim::Filter& filter) {
  if (filter.collides.edge)
    collides.refuse("names the edge, which has no effect: a closed edge stops every dynamic body");
  if (filter.sensor && filter.collides.bits() != 0)
    collides.refuse("has no effect on a sensor, which collides with nothing");
  for (const ConfigNode& word : collides.one_or_many()) {
    if (filter.team_group && word.is<std::string>() && word.text().starts_with("ally:")) {
      word.refuse(
          fmt::format("has \"{}\", which has no effect under the team group; set group = 0", word.text()));
    }
  }
}

Surface read_surface(const ConfigNode& table, const sim::WorldDef& def) {
  table.allow_keys({"speed", "grip", "push", "climb"});
  Surface surface;
  if (const ConfigNode* speed = table.find("speed")) surface.speed = speed->real(sim::limits::surface_speed);
  if (const ConfigNode* grip = table.find("grip")) surface.grip = grip->real(sim::limits::grip);
  if (const ConfigNode* push = table.find("push")) surface.push = read_velocity(*push, def);
  if (const ConfigNode* climb = table.find("climb")) surface.climb = climb->flag();
  return surface;
}

}  // namespace

float read_speed(const ConfigNode& node, const sim::WorldDef& def) {
  const float speed = node.real({0, 1e9});
  if (speed > def.max_speed()) {
    node.refuse(fmt::format("is over {} tiles a second, the most that {} ticks a second can carry",
                            def.max_speed(), def.tick_rate));
  }
  return speed;
}

Vec2 read_velocity(const ConfigNode& node, const sim::WorldDef& def) {
  const Vec2 velocity = node.pair({-1e9, 1e9});
  read_speed({.value = double{length(velocity)}, .key = node.key, .place = node.place}, def);
  return velocity;
}

std::vector<ConfigNode> part_tables(const ConfigNode& kind) {
  const ConfigNode* parts = kind.find("parts");
  if (parts == nullptr) return {};
  if (parts->one_or_many().size() > sim::max_parts)
    parts->refuse(fmt::format("lists {}, and the limit is {}", parts->items.size(), sim::max_parts));
  std::vector<ConfigNode> tables(parts->one_or_many().begin(), parts->one_or_many().end());
  for (ConfigNode& table : tables) table.key = table.at("name").text();
  return tables;
}

std::vector<std::string> collect_categories(std::span<const ConfigNode> owners,
                                            std::span<const ConfigNode> overrides) {
  std::vector<ConfigNode> declared(owners.begin(), owners.end());
  for (const std::span<const ConfigNode> tables : {owners, overrides}) {
    for (const ConfigNode& table : tables)
      std::ranges::move(part_tables(table), std::back_inserter(declared));
  }
  std::vector<std::string> names;
  if (uses_integers(declared, overrides)) return names;
  const auto add_stated = [&](const ConfigNode& table) {
    const ConfigNode* category = table.find("category");
    if (category == nullptr) return false;
    for (const std::string& name : category->words()) add_category(*category, name, names);
    return true;
  };
  for (const ConfigNode& table : declared) {
    if (!add_stated(table)) add_category(table, table.key, names);
  }
  for (const ConfigNode& table : overrides) add_stated(table);
  return names;
}

sim::Mask read_mask(const ConfigNode& node, const sim::WorldDef& def) {
  const bool integers = def.categories.empty();
  if (node.is<std::int64_t>() && !integers) node.refuse("is an integer, in a game whose masks are names");
  if (is_named(node) && integers) node.refuse("has names, in a game whose masks are integers");
  if (node.is<std::int64_t>()) return sim::Mask::of(static_cast<std::uint64_t>(node.integer()));
  const std::vector<std::string> words = node.words();
  for (const std::string& word : words) {
    if (def.teams.empty() && word.starts_with("ally:"))
      node.refuse(fmt::format("has \"{}\", which has no effect in a game without teams", word));
  }
  return node.located([&] { return parse_mask(words, def.categories); });
}

Team read_team(const ConfigNode& node, const sim::WorldDef& def) {
  return static_cast<Team>(node.name_in("team", def.teams) + 1);
}

sim::Filter default_filter(const ConfigNode& table, const sim::WorldDef& def) {
  if (def.categories.empty()) return {.contacts = {}, .asks = true};
  const std::optional<std::size_t> own = sim::index_of(def.categories, table.key);
  return {.category = own ? std::uint64_t{1} << *own : 0};
}

void read_filter(const ConfigNode& table, const sim::WorldDef& def, sim::Filter& filter) {
  const bool integers = def.categories.empty();
  if (const ConfigNode* category = table.find("category")) {
    filter.category = read_mask(*category, def).bits();
    if (!integers)
      filter.category =
          category->located([&, words = category->words()] { return parse_category(words, def.categories); });
  }
  if (const ConfigNode* contacts = table.find("contacts"))
    ask_for_contacts(filter, read_mask(*contacts, def), def);
  if (const ConfigNode* reports_edge = table.find("reports_edge")) {
    if (!integers) reports_edge->refuse("is for integer masks; with names, put \"edge\" in `contacts`");
    filter.contacts.edge = reports_edge->flag();
  }
  if (const ConfigNode* removed_by = table.find("removed_by"))
    filter.removed_by = read_mask(*removed_by, def);
  if (const ConfigNode* group = table.find("group")) read_group(*group, filter);
  if (const ConfigNode* team = table.find("team")) filter.team = read_team(*team, def);
  if (const ConfigNode* sensor = table.find("sensor")) filter.sensor = sensor->flag();
  if (const ConfigNode* collides = table.find("collides")) {
    filter.collides = read_mask(*collides, def);
    refuse_ineffective_collides(*collides, filter);
  }
}

void read_material(const ConfigNode& table, const sim::WorldDef& def, const sim::Filter& filter,
                   sim::Material& material) {
  if (const ConfigNode* friction = table.find("friction"))
    material.friction = friction->real(sim::limits::friction);
  if (const ConfigNode* restitution = table.find("restitution"))
    material.restitution = restitution->real(sim::limits::restitution);
  if (const ConfigNode* one_way = table.find("one_way")) material.one_way = one_way->flag();
  if (const ConfigNode* spring = table.find("spring")) material.spring = spring->pair(sim::limits::impulse);
  if (const ConfigNode* surface = table.find("surface")) material.surface = read_surface(*surface, def);
  for (const std::string_view key : material_keys) {
    if (const ConfigNode* ineffective = table.find(key);
        ineffective != nullptr && filter.sensor && key != "surface")
      ineffective->refuse("has no effect on a sensor, which collides with nothing");
  }
}

}  // namespace tilewire::content
