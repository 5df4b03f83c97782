#include "cli/svg_legend.hpp"

#include <fmt/format.h>

namespace tilewire::cli {
namespace {

constexpr std::string_view slash_pattern = "M3 11L11 3";
constexpr std::string_view wave_pattern = "M0 7Q3.5 2 7 7T14 7";
constexpr std::string_view plus_pattern = "M4 7H10M7 4V10";
constexpr std::string_view arrow_pattern = "M2 7H11M7 3L11 7L7 11";
constexpr std::string_view rung_pattern = "M0 7H14";
constexpr std::string_view cross_pattern = "M0 0L14 14M14 0L0 14";

/// Collects the notes of one entry.
class EntryNotes {
 public:
  EntryNotes(const sim::Filter& filter, const Surface& surface) : entry_{.sensor = filter.sensor} {
    if (filter.sensor) notes_.emplace_back("sensor");
    if (surface.speed != 1)
      add(fmt::format("speed {:g}", surface.speed), {surface.speed < 1 ? wave_pattern : plus_pattern});
    if (surface.grip != 1)
      add(fmt::format("grip {:g}", surface.grip), {surface.grip < 1 ? slash_pattern : plus_pattern});
    if (surface.push != Vec2{})
      add(fmt::format("push [{:g}, {:g}]", surface.push.x, surface.push.y),
          {arrow_pattern, angle_of(surface.push)});
    if (surface.climb) add("climb", {rung_pattern});
  }

  void add(std::string note, Pattern pattern) {
    notes_.push_back(std::move(note));
    entry_.patterns.push_back(pattern);
  }

  LegendEntry named(const std::string& name) const {
    LegendEntry entry = entry_;
    entry.text = notes_.empty() ? name : fmt::format("{} ({})", name, fmt::join(notes_, ", "));
    return entry;
  }

 private:
  LegendEntry entry_;
  std::vector<std::string> notes_;
};

/// The mask as the game file writes it.
std::string mask_words(const sim::Mask& mask, const sim::WorldDef& def) {
  if (def.categories.empty()) return fmt::format("{:#x}", mask.bits());
  std::vector<std::string> words;
  for (std::size_t i = 0; i < def.categories.size(); ++i) {
    const bool allies = mask.meets(std::uint64_t{1} << i, true);
    const bool enemies = mask.meets(std::uint64_t{1} << i, false);
    if (allies && enemies) words.push_back(def.categories[i]);
    if (allies != enemies) words.push_back((allies ? "ally:" : "enemy:") + def.categories[i]);
  }
  return fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace

LegendEntry legend_entry(const std::string& name, const sim::Filter& filter, const Surface& surface) {
  return EntryNotes(filter, surface).named(name);
}

LegendEntry legend_entry(const sim::TileClass& tile_class, const sim::WorldDef& def) {
  EntryNotes notes(tile_class.filter, tile_class.material.surface);
  if (tile_class.filter.removed_by.bits() != 0)
    notes.add("removed by " + mask_words(tile_class.filter.removed_by, def), {cross_pattern});
  return notes.named(tile_class.name);
}

}  // namespace tilewire::cli
