#include "cli/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/svg_legend.hpp"

namespace tilewire::cli {
namespace {

constexpr float picture_pixels = 1000;
constexpr float legend_pixels = 220;
constexpr float row_pixels = 22;
constexpr float swatch_pixels = 16;
constexpr float legend_indent_pixels = 24;
/// A generous average, so that the legend is wide enough in any font.
constexpr float letter_pixels = 8;
constexpr float pin_pixels = 5;
constexpr int spring_corners = 10;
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

/// A line between the two ends, which is a zigzag for a spring. A rigid joint has a mark of this radius too.
std::string path_of(const JointView& joint, float radius) {
  const Vec2 way = joint.anchor - joint.at;
  std::vector<Vec2> line{joint.at};
  for (int i = 0; i < spring_corners && joint.type == JointType::spring; ++i) {
    line.push_back(joint.at + way * ((static_cast<float>(i) + 0.5F) / spring_corners) +
                   unit({-way.y, way.x}) * (i % 2 == 0 ? radius : -radius));
  }
  line.push_back(joint.anchor);
  const auto corner = [&](float x, float y) { return joint.at + Vec2{x, y} * radius; };
  std::string path = path_of(line);
  if (joint.type == JointType::hinge) path += path_of(sim::Convex::circle(joint.at, radius));
  if (joint.type == JointType::slider)
    path += path_of(std::array{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}) + "Z";
  if (joint.type == JointType::weld)
    path +=
        path_of(std::array{corner(-1, -1), corner(1, 1)}) + path_of(std::array{corner(-1, 1), corner(1, -1)});
  return path;
}

class Picture {
 public:
  explicit Picture(const content::Game& game) : game_(&game), def_(&game.def()), frame_(def_->map.bounds()) {
    const sim::TileMap tiles(game.compiled);
    for (std::size_t i = 0; i < def_->classes.size(); ++i) {
      Group& group = groups_.emplace_back(Group{legend_entry(def_->classes[i], *def_)});
      for (const sim::TilePiece& piece : tiles.pieces(sim::grown(def_->map.bounds(), sim::max_tile_reach),
                                                      sim::class_bit(static_cast<sim::ClassIndex>(i))))
        add(group, piece.shape);
    }
    for (const content::Placement& placement : game.placements) add_body(placement);
    const content::PlacementIndex index(game);
    for (const content::Placement& placement : game.placements) {
      for (const sim::JointPlan& plan : def_->kinds[placement.kind].joints)
        add_joint(plan.def, placement, index.other_end(plan));
    }
    pixel_ = std::max(frame_.width, frame_.height) / picture_pixels;
    frame_ = sim::grown(frame_, row_pixels * pixel_);
  }

  std::string text() const {
    const float height = std::max(
        frame_.height, static_cast<float>(groups_.size() + joints_.size() + 4) * row_pixels * pixel_);
    const float width = frame_.width + legend_width() * pixel_;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:.0f}" height="{:.0f}" viewBox="{:g} {:g} {:g} {:g}" stroke-width="{:g}" font-family="sans-serif">)"
        "\n",
        width / pixel_, height / pixel_, frame_.x, frame_.y, width, height, 1.5F * pixel_);
    svg += rectangle({frame_.x, frame_.y, width, height}, R"(fill="#e8e6e0")") +
           rectangle(def_->map.bounds(), R"(fill="white" stroke="#555")");
    for (std::size_t i = 0; i < groups_.size(); ++i) svg += group_text(i);
    for (std::size_t row = groups_.size(); const auto& [type, joints] : joints_)
      svg += joints_text(type, joints, row++);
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
    LegendEntry entry{};
    std::string areas{};
    std::string lines{};
  };

  void add(Group& group, const sim::Convex& part) {
    (part.count == 2 ? group.lines : group.areas) += path_of(part) + "\n";
    frame_ = sim::joined(frame_, sim::bounds(part));
  }

  /// Bodies of one kind are in different groups if their surfaces differ.
  Group& group_for(const std::string& name, const sim::Filter& filter, const sim::Material& material) {
    LegendEntry entry = legend_entry(name, filter, material.surface);
    const auto found =
        std::ranges::find_if(groups_, [&](const Group& group) { return group.entry.text == entry.text; });
    return found != groups_.end() ? *found : groups_.emplace_back(Group{std::move(entry)});
  }

  void add_body(const content::Placement& placement) {
    const sim::Kind& kind = def_->kinds[placement.kind];
    for_each_piece(kind, placement.motion, [&](sim::PartIndex index, const sim::Convex& piece) {
      const sim::Part* part = index > 0 ? &kind.parts[index - 1U] : nullptr;
      add(part != nullptr ? group_for(kind.name + "." + part->name, part->filter, part->material)
                          : group_for(kind.name, kind.filter, kind.material),
          piece);
    });
    if (!kind.path) return;
    std::vector<Vec2> points = kind.path->points;
    for (Vec2& point : points) point += placement.motion.position;
    routes_ += path_of(points) + (kind.path->loops ? "Z" : "");
  }

  void add_joint(const JointDef& def, const content::Placement& owner, const content::Placement* other) {
    const sim::Kind& kind = def_->kinds[owner.kind];
    const sim::Kind* other_kind = other != nullptr ? &def_->kinds[other->kind] : nullptr;
    const sim::Motion other_motion = other != nullptr ? other->motion : sim::Motion{};
    const JointView joint = view_of(make_joint({}, def, kind, owner.motion, other_kind, other_motion), {},
                                    kind, owner.motion, other_kind, other_motion);
    joints_[def.type].push_back(joint);
    for (const Vec2 end : {joint.at, joint.anchor}) frame_ = sim::joined(frame_, Rect::around(end, {}));
  }

  /// A group's shapes and its row of the legend. Its patterns are painted over its colour.
  std::string group_text(std::size_t index) const {
    const Group& group = groups_[index];
    const char* colour = colours[index % colours.size()];
    std::vector<std::string> paints{
        fmt::format(R"(fill="{}" fill-opacity="{}")", colour, group.entry.sensor ? 0.3 : 0.85)};
    std::string svg = fmt::format("<g><title>{}</title>", escaped(group.entry.text));
    for (const Pattern& pattern : group.entry.patterns) {
      const std::string id = fmt::format("pattern-{}-{}", index, paints.size());
      svg += fmt::format(
          R"svg(<pattern id="{0}" width="{1:g}" height="{1:g}" patternUnits="userSpaceOnUse" patternTransform="scale({2:g}) rotate({3:g})"><path fill="none" stroke="{4}" stroke-width="1.5" d="{5}"/></pattern>)svg",
          id, pattern_pixels, pixel_, pattern.angle, group.entry.sensor ? colour : "white", pattern.path);
      paints.push_back(fmt::format("fill=\"url(#{})\"", id));
    }
    for (const std::string& paint : paints) svg += fmt::format("<path {} d=\"{}\"/>", paint, group.areas);
    svg += fmt::format("<path fill=\"none\" stroke=\"{}\" d=\"{}\"/></g>\n", colour, group.lines);
    for (const std::string& paint : paints) svg += rectangle(swatch(index), paint);
    return svg + caption(index, group.entry.text);
  }

  /// The joints of one type, and their row of the legend.
  std::string joints_text(JointType type, std::span<const JointView> joints, std::size_t row) const {
    const std::string_view name = sim::joint_type_names[number(type)];
    std::string path;
    for (const JointView& joint : joints) path += path_of(joint, pin_pixels * pixel_);
    const Vec2 reach{sim::Joint{.def = {type}}.is_rigid() ? 0 : 10 * pixel_, 0};
    const Vec2 centre = swatch(row).centre();
    const JointView sample{.type = type, .at = centre - reach, .anchor = centre + reach};
    return fmt::format(
               "<g fill=\"none\" stroke=\"black\"><title>{}</title><path d=\"{}\"/><path d=\"{}\"/></g>\n",
               name, path, path_of(sample, pin_pixels * pixel_)) +
           caption(row, name);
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

  /// In pixels.
  float legend_width() const {
    std::size_t letters = 0;
    for (const Group& group : groups_) letters = std::max(letters, group.entry.text.size());
    return std::max(legend_pixels, legend_indent_pixels + letter_pixels * static_cast<float>(letters));
  }

  Rect swatch(std::size_t row) const {
    return {frame_.right(), frame_.y + static_cast<float>(row + 1) * row_pixels * pixel_,
            swatch_pixels * pixel_, swatch_pixels * pixel_};
  }

  std::string caption(std::size_t row, std::string_view words) const {
    const Rect area = swatch(row);
    return label(Vec2{area.x, area.y} + Vec2{legend_indent_pixels, 13} * pixel_, words);
  }

  const content::Game* game_;
  const sim::WorldDef* def_;
  Rect frame_;
  /// The size of a pixel, in tiles.
  float pixel_ = 1;
  std::vector<Group> groups_;
  std::map<JointType, std::vector<JointView>> joints_;
  std::string routes_;
};

}  // namespace

std::string draw_svg(const content::Game& game) { return Picture(game).text(); }

}  // namespace tilewire::cli
