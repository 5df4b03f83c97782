#include "sim/stage.hpp"

#include <algorithm>

#include "sim/access.hpp"

namespace tilewire::sim {
namespace {

/// A body that is deeper than this in a one-way surface came from below or from the side.
constexpr float one_way_depth = 0.06F;

constexpr auto id_of = [](const std::unique_ptr<Body>& body) { return body->id(); };

bool passes(const Body& body, const Body& other) {
  return std::ranges::find(body.memory.passing, other.id()) != body.memory.passing.end();
}

}  // namespace

Body* Stage::find(BodyId id) const {
  const auto found = std::ranges::lower_bound(bodies_, id, {}, id_of);
  return found != bodies_.end() && (*found)->id() == id ? found->get() : nullptr;
}

Body& Stage::add(const Facts& facts, const Motion& motion, bool stand_in) {
  if (bodies_.empty()) {
    for (const TileClass& tile_class : def().classes) note_interest(tile_class.filter);
  }
  const auto place = std::ranges::lower_bound(bodies_, facts.id, {}, id_of);
  Body& body = **bodies_.insert(place, std::make_unique<Body>());
  body = {.kind = &def().kinds[facts.kind],
          .facts = facts,
          .motion = motion,
          .stand_in = stand_in,
          .before = motion};
  note_interest(facts.filter);
  physics_.add(body);
  return body;
}

void Stage::remove(Body& body) {
  physics_.remove(body);
  bodies_.erase(std::ranges::lower_bound(bodies_, body.id(), {}, id_of));
}

void Stage::place(Body& body, const Motion& motion) {
  body.motion = motion;
  body.disturbed = true;
  physics_.place(body);
}

void Stage::restate(Body& body, const Facts& facts) {
  if (facts == body.facts) return;
  const bool rebuild = facts.type != body.facts.type || facts.carrier != body.facts.carrier;
  const bool refilter = facts.filter != body.facts.filter;
  body.facts = facts;
  ++body.revision;
  note_interest(facts.filter);
  if (rebuild) {
    physics_.remove(body);
    physics_.add(body);
  }
  if (rebuild || refilter) {
    physics_.refilter(body);
    body.disturbed = true;
  }
}

void Stage::set_tile(const TileChange& change) {
  tiles_.set(change);
  const Rect area = tiles_.reach_of(change.place);
  physics_.tiles_changed(area);
  physics_.near(grown(area, 0.1F), near_);
  for (Body* body : near_) body->disturbed = true;
}

void Stage::note_interest(const Filter& filter) {
  wanted_ |= filter.removed_by.bits() | (filter.asks ? filter.contacts.bits() : 0);
}

bool Stage::watched(const Body& body) const {
  const Filter& filter = body.facts.filter;
  return (filter.category & wanted_) != 0 || (filter.asks && filter.contacts != Mask{}) ||
         filter.removed_by != Mask{};
}

bool Stage::solid(const Meeting& meeting) const {
  const Body& body = *meeting.body;
  const Body* other = meeting.other.body;
  if (!relation(body, meeting.other).collides) return false;
  if (other != nullptr && (passes(body, *other) || passes(*other, body))) return false;
  const bool shallow = meeting.separation > -one_way_depth;
  if (meeting.other.surface(def()).one_way && !(shallow && faces_up(-meeting.normal))) return false;
  // A one-way body that falls still lands on what is below it.
  const bool carries = body.kind->surface.one_way && meeting.other.dynamic();
  return !carries || (shallow && faces_up(meeting.normal));
}

bool Stage::vetoed(const Meeting& meeting) const {
  if (meeting.other.body == nullptr) return false;
  const auto objects = [&](const Meeting& from) {
    const Veto& veto = rules().veto(from.body->facts.kind);
    return veto && solid(from) &&
           veto(Access::make<StepBody>(*from.body), Access::make<StepBody>(*from.other.body), from.normal);
  };
  return objects(meeting) || objects(meeting.reversed());
}

bool Stage::holds(const Meeting& meeting) const { return solid(meeting) && !vetoed(meeting); }

const std::vector<Meeting>& Stage::supports(Body& body, Vec2 shift) {
  physics_.meetings(body, shift, meetings_);
  std::erase_if(meetings_, [&](const Meeting& meeting) { return !holds(meeting); });
  return meetings_;
}

}  // namespace tilewire::sim
