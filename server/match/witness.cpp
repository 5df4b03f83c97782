#include "match/witness.hpp"

#include <utility>

namespace tilewire::match {
namespace {

ContactFeed::Tell stamped(Tick tick, const Witness::Tell& tell) {
  return [tick, &tell](const sim::ContactEvent& event) { tell({tick, event}); };
}

}  // namespace

Bulletin::Bulletin(const Notice& notice, const Play& play)
    : notice_(&notice), view_range_(play.game().view_range) {
  if (!limits_sight(play.game())) return;
  std::array<BodyId, 2> ids{};
  if (const auto* event = std::get_if<sim::ContactEvent>(&notice.news.content))
    ids = {event->touch.a.id, event->touch.b.id};
  if (const auto* ray = std::get_if<net::RayNews>(&notice.news.content))
    ids = {ray->shooter.id, ray->hit ? ray->hit->id : BodyId::none};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (const sim::Body* body = play.world().stage().find(ids[i]))
      parties_[i] = Exposure::of(*body, play.world().stage());
  }
}

bool Bulletin::shows(std::size_t party, const Viewer& viewer) const {
  const std::optional<Exposure>& exposure = parties_.at(party);
  return !exposure || exposure->seen_by(viewer, view_range_);
}

bool Witness::follow(const Play& play) {
  const auto seat = play.seats().find(viewer_.player);
  if (seat == play.seats().end()) return false;
  viewer_.body = seat->second.body;
  if (const sim::Body* body = play.world().stage().find(viewer_.body)) viewer_.place = body->motion.position;
  return std::exchange(viewer_.team, seat->second.info.team) != seat->second.info.team;
}

bool Witness::hears(const Bulletin& bulletin, const Tell& tell) {
  const Notice& notice = bulletin.notice();
  if (notice.only_player != PlayerId::none) return notice.only_player == viewer_.player;
  if (notice.only_team != Team::none) return notice.only_team == viewer_.team;
  if (const auto* event = std::get_if<sim::ContactEvent>(&notice.news.content))
    return hears_contact(*event, bulletin, tell);
  if (!notice.unseen) return bulletin.shows(0, viewer_);
  if (bulletin.shows(1, viewer_)) return true;
  if (bulletin.shows(0, viewer_)) tell({notice.news.tick, *notice.unseen});
  return false;
}

bool Witness::hears_contact(const sim::ContactEvent& event, const Bulletin& bulletin, const Tell& tell) {
  const bool visible = bulletin.shows(0, viewer_) && bulletin.shows(1, viewer_);
  if (event.phase == ContactPhase::begin) {
    contacts_in_doubt_ = true;
    if (visible) contacts_.began(event.touch);
    return visible;
  }
  if (event.phase == ContactPhase::update || !contacts_.knows(event.touch.key)) return false;
  if (!visible) contacts_.withdraw(event.touch.key, stamped(bulletin.notice().news.tick, tell));
  contacts_.ended(event.touch.key);
  return visible;
}

void Witness::look(const Play& play, const ContactFeed::Sees& sees, bool sight_changed, const Tell& tell) {
  const bool in_doubt = std::exchange(contacts_in_doubt_, false) || sight_changed;
  if (in_doubt && limits_sight(play.game()))
    contacts_.reconcile(play.world().contacts(), sees, stamped(play.world().tick(), tell));
}

void Witness::brief(const Play& play, const ContactFeed::Sees& sees, const Tell& tell) {
  const Tick now = play.world().tick();
  for (const auto& [place, tile] : play.world().stage().tiles().changes())
    tell({now, sim::TileChange{place, tile}});
  for (const auto& [id, seat] : play.seats()) tell({now, net::PlayerNews{seat.info}});
  for (const auto& [name, value] : play.values()) tell({now, net::ValueNews{name, value}});
  tell({now, play.rounds().status()});
  contacts_.clear();
  contacts_.reconcile(play.world().contacts(), sees, stamped(now, tell));
}

}  // namespace tilewire::match
