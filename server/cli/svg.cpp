#include "cli/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tilewire::cli {
namespace {

constexpr float picture_pixels = 1000;
constexpr float legend_pixels = 220;
constexpr float row_pixels = 22;
constexpr std::array colours{"#3b6ea5", "#d1662c", "#3f9b5c", "#c23b55", "#8460b5",
                             "#1f9aa8", "#b08a16", "#c257a8", "#6b7a2f", "#7a5a45"};

std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : text) {
    const bool special = letter == '<' || letter == '>' || letter == '&';
    out += special ? fmt::format("&#{};", static_cast<int>(letter))
                   : std::string(1, static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
  }
  return out;
}

std::string path_of(std::span<const Vec2> points) {
  std::string path;
  for (const Vec2 point : points)
    path += fmt::format("{}{:g} {:g}", path.empty() ? 'M' : 'L', point.x, point.y);
  return path;
}

std::string path_of(const sim::Convex& part) {
  if (part.count > 1) return path_of(part.points()) + "Z";
  return fmt::format("M{0:g} {1:g}a{2:g} {2:g} 0 1 1 {3:g} 0a{2:g} {2:g} 0 1 1 -{3:g} 0",
                     part.storage[0].x - part.radius, part.storage[0].y, part.radius, 2 * part.radius);
}

class Picture {
 public:
  explicit Picture(const content::Game& game) : game_(&game), def_(&game.def()), frame_(def_->map.bounds()) {
    const sim::TileMap tiles(game.compiled);
    for (std::size_t i = 0; i < def_->classes.size(); ++i) {
      Group& group = groups_.emplace_back(Group{def_->classes[i].name, def_->classes[i].filter.sensor});
      for (const sim::TilePiece& piece : tiles.pieces(sim::grown(def_->map.bounds(), sim::max_tile_reach),
                                                      sim::class_bit(static_cast<sim::ClassIndex>(i))))
        add(group, piece.shape);
    }
    for (const content::Placement& placement : game.placements) add_body(placement);
    pixel_ = std::max(frame_.width, frame_.height) / picture_pixels;
    frame_ = sim::grown(frame_, row_pixels * pixel_);
  }

  std::string text() const {
    const float height =
        std::max(frame_.height, static_cast<float>(groups_.size() + 4) * row_pixels * pixel_);
    const float width = frame_.width + legend_pixels * pixel_;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:.0f}" height="{:.0f}" viewBox="{:g} {:g} {:g} {:g}" stroke-width="{:g}" font-family="sans-serif">)"
        "\n",
        width / pixel_, height / pixel_, frame_.x, frame_.y, width, height, 1.5F * pixel_);
    svg += rectangle({frame_.x, frame_.y, width, height}, R"(fill="#e8e6e0")") +
           rectangle(def_->map.bounds(), R"(fill="white" stroke="#555")");
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const Group& group = groups_[i];
      const std::string paint = fmt::format(R"(fill="{0}" fill-opacity="{1}")", colours[i % colours.size()],
                                            group.sensor ? 0.3 : 0.85);
      svg += fmt::format(
          "<g><title>{}</title><path {} d=\"{}\"/><path fill=\"none\" stroke=\"{}\" d=\"{}\"/></g>\n",
          escaped(group.name), paint, group.areas, colours[i % colours.size()], group.lines);
      svg += legend(i, paint, group.name + (group.sensor ? " (sensor)" : ""));
    }
    const std::string dashed =
        fmt::format(R"(fill="none" stroke="black" stroke-dasharray="{:g}")", 4 * pixel_);
    if (!routes_.empty()) svg += fmt::format("<path {} d=\"{}\"/>\n", dashed, routes_);
    for (const content::Spawn& spawn : game_->spawns) {
      const Rect mark =
          sim::joined(spawn.area, Rect::around(spawn.area.centre(), {10 * pixel_, 10 * pixel_}));
      svg += rectangle(mark, dashed) +
             label({mark.x, mark.y - 4 * pixel_},
                   spawn.team == Team::none ? "spawn" : "spawn: " + def_->teams[number(spawn.team) - 1U]);
    }
    return svg + "</svg>\n";
  }

 private:
  struct Group {
    std::string name{};
    bool sensor = false;
    std::string areas{};
    std::string lines{};
  };

  void add(Group& group, const sim::Convex& part) {
    (part.count == 2 ? group.lines : group.areas) += path_of(part) + "\n";
    frame_ = sim::joined(frame_, sim::bounds(part));
  }

  void add_body(const content::Placement& placement) {
    const sim::Kind& kind = def_->kinds[placement.kind];
    auto group = std::ranges::find(groups_, kind.name, &Group::name);
    if (group == groups_.end()) group = groups_.insert(group, {kind.name, kind.filter.sensor});
    for (const sim::Convex& part : kind.shape)
      add(*group, sim::placed(part, placement.motion.position, placement.motion.angle));
    if (!kind.path) return;
    std::vector<Vec2> points = kind.path->points;
    for (Vec2& point : points) point += placement.motion.position;
    routes_ += path_of(points) + (kind.path->loops ? "Z" : "");
  }

  static std::string rectangle(const Rect& r, std::string_view paint) {
    return fmt::format("<rect x=\"{:g}\" y=\"{:g}\" width=\"{:g}\" height=\"{:g}\" {}/>\n", r.x, r.y, r.width,
                       r.height, paint);
  }

  // The text has a normal font size and is then scaled, because renderers space very small fonts badly.
  std::string label(Vec2 at, std::string_view words) const {
    return fmt::format("<text font-size=\"14\" transform=\"translate({:g} {:g}) scale({:g})\">{}</text>\n",
                       at.x, at.y, pixel_, escaped(words));
  }

  std::string legend(std::size_t row, std::string_view paint, std::string_view name) const {
    const Vec2 at{frame_.right(), frame_.y + static_cast<float>(row + 1) * row_pixels * pixel_};
    return rectangle({at.x, at.y, 16 * pixel_, 16 * pixel_}, paint) + label(at + Vec2{24, 13} * pixel_, name);
  }

  const content::Game* game_;
  const sim::WorldDef* def_;
  Rect frame_;
  /// The size of a pixel, in tiles.
  float pixel_ = 1;
  std::vector<Group> groups_;
  std::string routes_;
};

}  // namespace

std::string draw_svg(const content::Game& game) { return Picture(game).text(); }

}  // namespace tilewire::cli
