#include "net/codec/event_codec.hpp"

#include <algorithm>
#include <span>

#include "net/codec/joint_codec.hpp"
#include "net/protocol.hpp"
#include "sim/bodies/body_ids.hpp"
#include "sim/math/units.hpp"

namespace tilewire::net {
namespace {

/// This is far more ticks than any match has, and far too few to overflow.
constexpr std::int64_t max_tick = std::int64_t{1} << 40;

void encode(const sim::Identity& identity, std::span<const Cell> cells, v1::Party& out) {
  out.set_id(number(identity.id));
  out.set_kind(identity.kind);
  if (identity.tile_class != sim::no_class) out.set_tile_class(identity.tile_class);
  out.set_team(number(identity.team));
  out.set_player(number(identity.player));
  out.set_owner(number(identity.owner));
  if (identity.tag) out.set_tag(*identity.tag);
  out.set_part(identity.part);
  for (const Cell cell : cells.first(std::min(cells.size(), max_event_cells))) {
    out.add_cells(cell.x);
    out.add_cells(cell.y);
  }
}

sim::ClassIndex decode_class(bool present, std::uint32_t index, const sim::WorldDef& def) {
  require(!present || index < def.classes.size(), "tile class");
  return present ? static_cast<sim::ClassIndex>(index) : sim::no_class;
}

sim::Identity decode_identity(const v1::Party& party, const sim::WorldDef& def) {
  require(party.id() == 0 || party.kind() < def.kinds.size(), "kind");
  require(party.part() == 0 || (party.id() != 0 && party.part() < def.kinds[party.kind()].part_count()),
          "part");
  return {.id = BodyId{party.id()},
          .kind = party.kind(),
          .tile_class = decode_class(party.has_tile_class(), party.tile_class(), def),
          .team = decode_team(party.team(), def.teams.size()),
          .player = PlayerId{party.player()},
          .owner = PlayerId{party.owner()},
          .tag = party.has_tag() ? std::optional(party.tag()) : std::nullopt,
          .part = static_cast<sim::PartIndex>(party.part())};
}

std::vector<Cell> decode_cells(const v1::Party& party) {
  std::vector<Cell> cells;
  for (int i = 0; i + 1 < party.cells_size(); i += 2) cells.push_back({party.cells(i), party.cells(i + 1)});
  return cells;
}

struct ContentEncoder {
  v1::Event* out;

  void operator()(std::monostate /*nothing*/) const {}
  void operator()(const sim::ContactEvent& event) const { net::encode(event, *out->mutable_contact()); }
  void operator()(const Message& message) const { net::encode(message, *out->mutable_message()); }

  void operator()(const sim::TileChange& change) const {
    v1::TileChange& to = *out->mutable_tile();
    to.set_layer(change.place.layer);
    to.set_x(change.place.cell.x);
    to.set_y(change.place.cell.y);
    to.set_gid(change.tile.gid);
    if (change.tile.tile_class != sim::no_class) to.set_tile_class(change.tile.tile_class);
  }

  void operator()(const RayEvent& ray) const {
    v1::RayShot& to = *out->mutable_ray();
    encode(ray.shooter, {}, *to.mutable_shooter());
    to.set_weapon(ray.weapon);
    net::encode(ray.from, *to.mutable_from());
    net::encode(ray.to, *to.mutable_to());
    if (ray.hit) encode(*ray.hit, ray.cells, *to.mutable_hit());
  }

  void operator()(const PlayerEvent& event) const {
    v1::Player& to = *out->mutable_player();
    to.set_id(number(event.player.id));
    to.set_name(event.player.name);
    to.set_team(number(event.player.team));
    to.set_score(event.player.score);
    to.set_left(event.left);
    to.set_bot(event.player.bot);
  }

  void operator()(const ValueEvent& event) const {
    out->mutable_value()->set_name(event.name);
    if (event.value) net::encode(event.name, *event.value, *out->mutable_value());
  }

  void operator()(const Status& status) const {
    v1::Status& to = *out->mutable_status();
    to.set_phase(static_cast<v1::Status::Phase>(status.phase));
    to.set_round(static_cast<std::uint32_t>(status.round));
    if (status.ends) to.set_ends(number(*status.ends));
    to.mutable_scores()->Assign(status.scores.begin(), status.scores.end());
    to.set_winning_team(number(status.winning_team));
    to.set_winning_player(number(status.winning_player));
    to.set_reason(status.reason);
  }

  void operator()(const PlaySoundEvent& event) const {
    out->mutable_sound()->set_sound(event.sound);
    if (event.position) net::encode(*event.position, *out->mutable_sound()->mutable_position());
  }

  void operator()(const AnnouncementEvent& event) const { out->set_announcement(event.text); }

  void operator()(const ChatLine& line) const {
    v1::ChatLine& to = *out->mutable_chat();
    to.set_text(line.text);
    to.set_to_team(line.to_team);
    to.set_player(number(line.player));
    to.set_name(line.name);
  }

  void operator()(const Leaderboard& board) const {
    v1::Leaderboard& to = *out->mutable_leaderboard();
    to.set_name(board.name);
    to.set_title(board.title);
    to.set_time(board.time);
    for (const LeaderboardEntry& entry : board.entries) {
      v1::Leaderboard::Entry& row = *to.add_entries();
      row.set_name(entry.name);
      row.set_score(entry.score);
    }
  }
};

sim::TileChange decode_tile(const v1::TileChange& tile, const sim::WorldDef& def) {
  const sim::TilePlace place{tile.layer(), {tile.x(), tile.y()}};
  require(place.lies_on(def.map), "tile change");
  return {place, {tile.gid(), decode_class(tile.has_tile_class(), tile.tile_class(), def)}};
}

RayEvent decode_ray(const v1::RayShot& ray, const sim::WorldDef& def) {
  return {decode_identity(ray.shooter(), def),
          ray.weapon(),
          decode(ray.from()),
          decode(ray.to()),
          ray.has_hit() ? std::optional(decode_identity(ray.hit(), def)) : std::nullopt,
          decode_cells(ray.hit())};
}

PlayerEvent decode_player(const v1::Player& player, const sim::WorldDef& def) {
  return {{PlayerId{player.id()}, player.name(), decode_team(player.team(), def.teams.size()), player.score(),
           player.bot()},
          player.left()};
}

Status decode_status(const v1::Status& status, const sim::WorldDef& def) {
  require(v1::Status::Phase_IsValid(status.phase()) && std::cmp_equal(status.scores_size(), def.teams.size()),
          "status");
  return {.phase = static_cast<Phase>(status.phase()),
          .round = static_cast<int>(status.round()),
          .ends = status.has_ends() ? std::optional(decode_tick(status.ends())) : std::nullopt,
          .scores = {status.scores().begin(), status.scores().end()},
          .winning_team = decode_team(status.winning_team(), def.teams.size()),
          .winning_player = PlayerId{status.winning_player()},
          .reason = status.reason()};
}

PlaySoundEvent decode_sound(const v1::PlaySound& sound, const sim::WorldDef& def) {
  const Vec2 position = decode(sound.position());
  require(sound.sound() < def.sounds.size() && sim::in_world(position), "sound");
  return {sound.sound(), sound.has_position() ? std::optional(position) : std::nullopt};
}

ChatLine decode_chat(const v1::ChatLine& line) {
  check_chat_text(line.text());
  return {PlayerId{line.player()}, line.name(), line.text(), line.to_team()};
}

Leaderboard decode_leaderboard(const v1::Leaderboard& board) {
  Leaderboard result{board.name(), board.title(), board.time()};
  for (const v1::Leaderboard::Entry& entry : board.entries()) {
    require(std::isfinite(entry.score()), "leaderboard");
    result.entries.push_back({entry.name(), entry.score()});
  }
  return result;
}

}  // namespace

Tick decode_tick(std::int64_t tick) {
  require(tick >= 0 && tick <= max_tick, "tick");
  return Tick{tick};
}

Removal decode(v1::Removal reason) {
  return v1::Removal_IsValid(reason) ? static_cast<Removal>(reason) : Removal::by_mode;
}

void encode(const sim::BodyProperties& properties, const sim::WorldDef& def, v1::BodyFacts& out) {
  out.set_id(number(properties.id));
  out.set_kind(properties.kind);
  out.set_team(number(properties.filter.team));
  sim::Filter default_filter = def.kinds[properties.kind].filter;
  default_filter.team = properties.filter.team;
  if (properties.filter != default_filter) encode(properties.filter, *out.mutable_filter());
  out.set_type(static_cast<v1::BodyType>(properties.type));
  out.set_player(number(properties.player));
  if (properties.tag) out.set_tag(*properties.tag);
  out.set_born(number(properties.born));
  if (properties.anchor != Vec2{}) encode(properties.anchor, *out.mutable_anchor());
  out.set_anchor_angle(properties.anchor_angle);
  out.set_shooter(number(properties.shooter));
  out.set_owner(number(properties.owner));
  out.set_weapon(properties.weapon);
  out.set_carrier(number(properties.carrier));
  if (properties.carry_offset != Vec2{}) encode(properties.carry_offset, *out.mutable_carry_offset());
  out.set_teleports(properties.teleports);
  out.set_frozen(properties.frozen);
  if (properties.thaws) out.set_thaws(number(*properties.thaws));
  out.set_pellet(properties.pellet);
  if (properties.carry_angle) out.set_carry_angle(*properties.carry_angle);
  for (const sim::Joint& joint : properties.joints) encode(joint, *out.add_joints());
}

sim::BodyProperties decode(const v1::BodyFacts& message, const sim::WorldDef& def) {
  require(message.id() != 0 && message.id() < sim::first_predicted_id && message.kind() < def.kinds.size(),
          "body");
  sim::BodyProperties properties{
      .id = BodyId{message.id()},
      .kind = message.kind(),
      .filter = message.has_filter() ? decode(message.filter()) : def.kinds[message.kind()].filter,
      .type = decode(message.type()),
      .player = PlayerId{message.player()},
      .tag = message.has_tag() ? std::optional(message.tag()) : std::nullopt,
      .born = decode_tick(message.born()),
      .anchor = decode(message.anchor()),
      .anchor_angle = message.anchor_angle(),
      .shooter = BodyId{message.shooter()},
      .owner = PlayerId{message.owner()},
      .weapon = message.weapon(),
      .pellet = message.pellet(),
      .carrier = BodyId{message.carrier()},
      .carry_offset = decode(message.carry_offset()),
      .carry_angle = when(message.has_carry_angle(), message.carry_angle()),
      .teleports = message.teleports(),
      .frozen = message.frozen(),
      .thaws = message.has_thaws() ? std::optional(decode_tick(message.thaws())) : std::nullopt,
      .values = decode(message.values()),
      .booleans = decode_booleans(message.values())};
  properties.filter.team = decode_team(message.team(), def.teams.size());
  require(sim::in_world(properties.anchor / 2) && sim::in_world(properties.carry_offset) &&
              std::abs(properties.anchor_angle) <= 360 && std::abs(message.carry_angle()) <= 360 &&
              std::cmp_less_equal(message.joints_size(), sim::max_joints) &&
              properties.booleans.size() <= properties.values.size(),
          "body");
  for (const v1::Joint& joint : message.joints()) {
    require(joint.to() != message.id(), "joint");
    properties.joints.push_back(decode(joint, def.tick_rate));
  }
  return properties;
}

void encode(const sim::ContactEvent& event, v1::Contact& out) {
  const sim::Touch& touch = event.touch;
  out.set_phase(static_cast<v1::Contact::Phase>(event.phase));
  encode(touch.a, {}, *out.mutable_a());
  encode(touch.b, touch.cells, *out.mutable_b());
  out.set_solid(touch.solid);
  encode(touch.point, *out.mutable_point());
  encode(touch.normal, *out.mutable_normal());
  out.set_impulse(touch.impulse);
}

sim::ContactEvent decode(const v1::Contact& contact, const sim::WorldDef& def) {
  require(v1::Contact::Phase_IsValid(contact.phase()) && std::isfinite(contact.impulse()), "contact");
  sim::Touch touch{.a = decode_identity(contact.a(), def),
                   .b = decode_identity(contact.b(), def),
                   .solid = contact.solid(),
                   .point = decode(contact.point()),
                   .normal = decode(contact.normal()),
                   .impulse = contact.impulse(),
                   .cells = decode_cells(contact.b())};
  touch.key = {touch.a.id, touch.b.id, touch.b.tile_class, {}, touch.a.part, touch.b.part};
  const bool per_cell = touch.b.tile_class != sim::no_class && def.classes[touch.b.tile_class].per_cell;
  if (per_cell && !touch.cells.empty()) touch.key.cell = touch.cells.front();
  return {static_cast<ContactPhase>(contact.phase()), std::move(touch)};
}

void encode(const Message& message, v1::GameMessage& out) {
  out.set_name(message.name);
  out.set_data(message.data);
}

Message decode(const v1::GameMessage& message) {
  Message result{message.name(), message.data()};
  check_message(result);
  return result;
}

void encode(const GameEvent& event, v1::Event& out) {
  out.set_tick(number(event.tick));
  std::visit(ContentEncoder{&out}, event.content);
}

GameEvent decode(const v1::Event& message, const sim::WorldDef& def) {
  // Every event must fit one packet. That bounds its names and lists, also when it comes in a large frame.
  require(message.ByteSizeLong() <= max_packet_bytes, "event");
  GameEvent event{.tick = decode_tick(message.tick())};
  switch (message.content_case()) {
    case v1::Event::kContact: event.content = decode(message.contact(), def); break;
    case v1::Event::kTile: event.content = decode_tile(message.tile(), def); break;
    case v1::Event::kMessage: event.content = decode(message.message()); break;
    case v1::Event::kRay: event.content = decode_ray(message.ray(), def); break;
    case v1::Event::kPlayer: event.content = decode_player(message.player(), def); break;
    case v1::Event::kValue:
      event.content = ValueEvent{message.value().name(), decode(message.value())};
      break;
    case v1::Event::kStatus: event.content = decode_status(message.status(), def); break;
    case v1::Event::kSound: event.content = decode_sound(message.sound(), def); break;
    case v1::Event::kAnnouncement:
      require(message.announcement().size() <= AnnouncementEvent::max_bytes, "announcement");
      event.content = AnnouncementEvent{message.announcement()};
      break;
    case v1::Event::kChat: event.content = decode_chat(message.chat()); break;
    case v1::Event::kLeaderboard: event.content = decode_leaderboard(message.leaderboard()); break;
    case v1::Event::CONTENT_NOT_SET: break;
  }
  return event;
}

}  // namespace tilewire::net
