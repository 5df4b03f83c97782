// The graph that platformers travel on. Its nodes are places to stand, to hang on a ladder or to be launched,
// at every half tile. Its links are walks, climbs and maneuvers, which it finds as they are needed.
#pragma once

#include <deque>
#include <limits>
#include <map>
#include <tuple>

#include "nav/platformer/maneuver.hpp"

namespace tilewire::nav {

/// A graph stops growing at this size, which is about 16,000 tiles of floor.
inline constexpr std::size_t max_jump_nodes = 32768;
inline constexpr float no_way = std::numeric_limits<float>::infinity();

using NodeId = std::uint32_t;

class JumpGraph {
 public:
  struct Link {
    NodeId to = 0;
    /// In ticks.
    float cost = 0;
    /// Nothing for a walk or a climb.
    std::optional<Maneuver> maneuver{};
  };

  struct Node {
    Stance stance{};
    std::vector<Link> links{};
    /// Once it is explored, the area that its links depend on.
    std::optional<Rect> reach{};
    /// Whether random maneuvers have been tried from it too.
    bool has_tried_random = false;
  };

  enum class Search : std::uint8_t { found, paused, exhausted };

  JumpGraph(Scene& scene, PlatformerModel& model) : scene_(&scene), model_(&model) {}

  const Node& node(NodeId id) const { return nodes_[id]; }
  /// The node that a body can settle on without leaving its footing.
  std::optional<NodeId> node_at(const Stance& stance);
  /// Finds the node's links, if they are not known.
  void explore(NodeId id);
  /// Explores what can be reached from `start`, nearest to `target` first, until a way to `goal` is known.
  /// Its last resort is random maneuvers. If it is exhausted, `reached` lists all those nodes.
  Search search(NodeId start, std::optional<NodeId> goal, Vec2 target, std::vector<NodeId>& reached);
  /// Explores a little more, which may bring shorter ways.
  void explore_with_spare_budget();
  /// For each node, the ticks that it takes to a goal by the known links.
  std::vector<float> costs_to(NodeId goal);
  /// Makes a link dearer, because a real body has failed at it.
  void penalise(NodeId from, NodeId to);
  void on_changed(const Rect& area);
  /// It counts the changes to the links.
  std::uint64_t revision() const { return revision_; }

 private:
  using Key = std::tuple<int, int, Footing, int>;

  static Key key_of(const Stance& stance);
  std::optional<Stance> settle(const Stance& stance);
  Vec2 rung_near(Vec2 place) const;
  void add_link(NodeId from, const std::optional<Stance>& end, float cost, std::optional<Maneuver> maneuver);
  void add_walks_and_climbs(NodeId id);
  void add_flights(NodeId id, const std::vector<Attempt>& attempts, float risk_seconds);
  /// The next node to try random maneuvers from, once all that can be reached is explored.
  std::optional<NodeId> last_resort(std::vector<NodeId> reached, Vec2 target) const;
  void explore_at_random(NodeId id);

  Scene* scene_;
  PlatformerModel* model_;
  std::deque<Node> nodes_;
  std::map<Key, NodeId> ids_;
  /// All the nodes before this one are explored.
  NodeId first_unexplored_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace tilewire::nav
