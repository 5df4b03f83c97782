#include "c/convert.hpp"

#include <functional>

namespace tilewire::c_api {
namespace {

// These enums have the same values in both languages, so a cast converts them.
static_assert(TW_BODY_FIXED == number(BodyType::fixed) && TW_PHASE_RESULT == number(Phase::result) &&
              TW_CONTACT_END == number(ContactPhase::end) &&
              TW_REMOVAL_OUT_OF_VIEW == number(Removal::out_of_view) &&
              TW_RENDER_LEFT_UP == number(RenderOrder::left_up) && TW_JOINT_WELD == number(JointType::weld));

tw_value value_to_c(Arena& arena, std::string_view name, const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return {arena.string(name), text != nullptr, text != nullptr ? 0 : std::get<double>(value),
          text != nullptr ? arena.string(*text) : tw_string{"", 0}};
}

const tw_party* party_to_c(Arena& arena, const Party& party) {
  return arena.keep(tw_party{.kind = arena.string(party.kind()),
                             .id = number(party.id()),
                             .team = number(party.team()),
                             .player = number(party.player()),
                             .owner = number(party.owner()),
                             .has_tag = party.tag().has_value(),
                             .tag = party.tag().value_or(0),
                             .cells = arena.array(party.cells(), [](Cell cell) { return to_c(cell); }),
                             .part = arena.string(party.part())});
}

tw_player player_to_c(Arena& arena, const PlayerInfo& player) {
  return {number(player.id), arena.string(player.name), number(player.team), player.score, player.bot};
}

tw_leaderboard leaderboard_to_c(Arena& arena, const Leaderboard& board) {
  const auto entry = [&](const LeaderboardEntry& each) {
    return tw_leaderboard_entry{arena.string(each.name), each.score};
  };
  return {arena.string(board.name), arena.string(board.title), board.time, arena.array(board.entries, entry)};
}

const tw_status* status_to_c(Arena& arena, const Status& status) {
  return arena.keep(tw_status{.phase = static_cast<tw_phase>(status.phase),
                              .round = status.round,
                              .ends = status.ends ? number(*status.ends) : -1,
                              .scores = arena.array(status.scores, std::identity()),
                              .winning_team = number(status.winning_team),
                              .winning_player = number(status.winning_player),
                              .reason = arena.string(status.reason)});
}

tw_body body_to_c(Arena& arena, const BodyView& body, const Art& art) {
  const std::optional<Vec2> line = art.line(body);
  return {.key = body.key,
          .id = number(body.id),
          .kind = arena.string(body.kind),
          .look = body.look,
          .team = number(body.team),
          .player = number(body.player),
          .owner = number(body.owner),
          .carrier = number(body.carrier),
          .has_tag = body.tag.has_value(),
          .tag = body.tag.value_or(0),
          .type = static_cast<tw_body_type>(body.type),
          .own = body.own,
          .position = to_c(body.position),
          .velocity = to_c(body.velocity),
          .angle = body.angle,
          .bounds = to_c(body.bounds),
          .server_position = to_c(body.server_position),
          .values = to_c(arena, *body.values),
          .sprite = to_c(arena, art.sprite(body)),
          .line = line ? arena.keep(to_c(*line)) : nullptr};
}

tw_event event_to_c(Arena& arena, const Event& event) {
  const std::int64_t tick = number(event.tick());
  if (const auto* contact = event.as<Contact>())
    return {tick, TW_EVENT_CONTACT, {.contact = arena.keep(to_c(arena, *contact))}};
  if (const auto* ray = event.as<RayShot>()) {
    const tw_ray_shot shot{party_to_c(arena, ray->shooter), ray->weapon, to_c(ray->from), to_c(ray->to),
                           ray->hit ? party_to_c(arena, *ray->hit) : nullptr};
    return {tick, TW_EVENT_RAY_SHOT, {.ray_shot = arena.keep(shot)}};
  }
  if (const auto* message = event.as<Message>()) {
    const tw_message copy{arena.string(message->name), arena.string(message->data)};
    return {tick, TW_EVENT_MESSAGE, {.message = arena.keep(copy)}};
  }
  if (const auto* status = event.as<Status>())
    return {tick, TW_EVENT_STATUS, {.status = status_to_c(arena, *status)}};
  if (const auto* tile = event.as<TileChanged>()) {
    const tw_tile_changed change{to_c(tile->cell), arena.string(tile->old_class),
                                 arena.string(tile->new_class)};
    return {tick, TW_EVENT_TILE_CHANGED, {.tile_changed = arena.keep(change)}};
  }
  if (const auto* removed = event.as<BodyRemoved>()) {
    const tw_body_removed removal{party_to_c(arena, removed->body), to_c(removed->position),
                                  static_cast<tw_removal>(removed->why)};
    return {tick, TW_EVENT_BODY_REMOVED, {.body_removed = arena.keep(removal)}};
  }
  if (const auto* fired = event.as<WeaponFired>()) {
    const tw_weapon_fired shot{fired->weapon, to_c(fired->from), to_c(fired->heading)};
    return {tick, TW_EVENT_WEAPON_FIRED, {.weapon_fired = arena.keep(shot)}};
  }
  if (const auto* joined = event.as<PlayerJoined>())
    return {tick, TW_EVENT_PLAYER_JOINED, {.player = arena.keep(player_to_c(arena, joined->player))}};
  if (const auto* left = event.as<PlayerLeft>())
    return {tick, TW_EVENT_PLAYER_LEFT, {.player = arena.keep(player_to_c(arena, left->player))}};
  if (const auto* value = event.as<ValueChanged>()) {
    const tw_value_changed change{arena.keep(value_to_c(arena, value->name, value->value)), value->erased};
    return {tick, TW_EVENT_VALUE_CHANGED, {.value_changed = arena.keep(change)}};
  }
  if (const auto* sound = event.as<SoundEvent>()) {
    const tw_sound_event copy{static_cast<std::uint32_t>(sound->sound),
                              sound->position ? arena.keep(to_c(*sound->position)) : nullptr};
    return {tick, TW_EVENT_SOUND, {.sound = arena.keep(copy)}};
  }
  if (const auto* line = event.as<Announcement>())
    return {
        tick, TW_EVENT_ANNOUNCEMENT, {.announcement = arena.keep(tw_announcement{arena.string(line->text)})}};
  if (const auto* line = event.as<ChatLine>()) {
    const tw_chat_line copy{number(line->player), arena.string(line->name), arena.string(line->text),
                            line->to_team};
    return {tick, TW_EVENT_CHAT_LINE, {.chat_line = arena.keep(copy)}};
  }
  if (const auto* board = event.as<Leaderboard>())
    return {tick, TW_EVENT_LEADERBOARD, {.leaderboard = arena.keep(leaderboard_to_c(arena, *board))}};
  if (event.as<EventsMissed>() != nullptr) return {tick, TW_EVENT_EVENTS_MISSED, {}};
  throw std::logic_error("the C API lacks a type of event");
}

tw_array events_to_c(Arena& arena, std::span<const Event> events, bool world_changed) {
  // C has this event for the first world too, so the handle decides when it comes.
  if (!events.empty() && events.front().as<WorldChanged>() != nullptr) events = events.subspan(1);
  if (!world_changed) return arena.array(events, [&](const Event& each) { return event_to_c(arena, each); });
  std::vector<tw_event> all{{0, TW_EVENT_WORLD_CHANGED, {}}};
  for (const Event& each : events) all.push_back(event_to_c(arena, each));
  return arena.array(all, std::identity());
}

/// A file is not copied. It is the whole of a `std::string`, so a zero byte follows it.
tw_string file_to_c(std::string_view bytes) {
  return {bytes.data(), static_cast<std::uint32_t>(bytes.size())};
}

tw_image image_to_c(const ImageFile& image) {
  return {file_to_c(image.bytes), image.width, image.height,
          image.transparent_colour ? static_cast<std::int32_t>(*image.transparent_colour) : -1};
}

}  // namespace

tw_array to_c(Arena& arena, const Values& values) {
  return arena.array(values, [&](const auto& entry) { return value_to_c(arena, entry.first, entry.second); });
}

tw_array to_c(Arena& arena, const std::vector<Outline>& shape) {
  return arena.array(shape, [&](const Outline& part) {
    return tw_outline{arena.array(part.points, [](Vec2 point) { return to_c(point); }), part.radius};
  });
}

const tw_picture* to_c(Arena& arena, const std::optional<Picture>& picture) {
  if (!picture) return nullptr;
  return arena.keep(tw_picture{.image = static_cast<std::uint32_t>(picture->image),
                               .source = to_c(picture->source),
                               .area = to_c(picture->area),
                               .angle = picture->angle,
                               .flip_diagonal = picture->flips.diagonal,
                               .flip_x = picture->flips.x,
                               .flip_y = picture->flips.y,
                               .animation = picture->animation});
}

tw_joint to_c(const JointView& joint) {
  return {.id = number(joint.id),
          .type = static_cast<tw_joint_type>(joint.type),
          .body = number(joint.body),
          .to = number(joint.to),
          .at = to_c(joint.at),
          .anchor = to_c(joint.anchor)};
}

tw_part to_c(Arena& arena, const PartView& part) {
  return {arena.string(part.name), part.sensor, to_c(arena, part.shape)};
}

tw_contact to_c(Arena& arena, const Contact& contact) {
  return {.phase = static_cast<tw_contact_phase>(contact.phase),
          .a = party_to_c(arena, contact.a),
          .b = party_to_c(arena, contact.b),
          .solid = contact.solid,
          .point = to_c(contact.point),
          .normal = to_c(contact.normal),
          .impulse = contact.impulse};
}

tw_scenery to_c(Arena& arena, const Scenery& scenery) {
  return {.picture = to_c(arena, scenery.picture),
          .opacity = scenery.opacity,
          .tint = scenery.tint,
          .parallax = to_c(scenery.parallax),
          .repeat_x = scenery.repeat_x,
          .repeat_y = scenery.repeat_y,
          .before_layer = static_cast<std::uint32_t>(scenery.before_layer),
          .overhead = scenery.overhead};
}

tw_art to_c(Arena& arena, const Art& art) {
  const auto layer = [&](const Layer& each) {
    return tw_layer{arena.string(each.name), to_c(each.offset), each.opacity,
                    each.overhead,           each.tint,         to_c(each.parallax)};
  };
  const auto hud_value = [&](const HudValue& each) {
    return tw_hud_value{arena.string(each.name), each.of_match};
  };
  const auto control = [&](const ButtonControl& each) {
    return tw_button_control{arena.string(each.button), strings_to_c(arena, each.keys)};
  };
  const auto sound = [&](const SoundFile& each) {
    return tw_sound{arena.string(each.name), file_to_c(each.bytes)};
  };
  return {.background = art.background(),
          .images = arena.array(art.images(), image_to_c),
          .layers = arena.array(art.layers(), layer),
          .tile_pixels = to_c(art.tile_pixels()),
          .parallax_origin = to_c(art.parallax_origin()),
          .render_order = static_cast<tw_render_order>(art.render_order()),
          .title = arena.string(art.title()),
          .hud = arena.array(art.hud(), hud_value),
          .controls = arena.array(art.controls(), control),
          .sounds = arena.array(art.sounds(), sound),
          .has_ladders = art.has_ladders(),
          .map_title = arena.string(art.map_title())};
}

tw_view to_c(Arena& arena, const MatchView& view, const Art* art, bool world_changed) {
  tw_view result{.ready = view.ready(),
                 .bodies = arena.array(view.bodies(),
                                       [&](const BodyView& body) { return body_to_c(arena, body, *art); }),
                 .own_body = nullptr,
                 .events = events_to_c(arena, view.events(), world_changed),
                 .players = arena.array(view.players(),
                                        [&](const PlayerInfo& each) { return player_to_c(arena, each); }),
                 .values = to_c(arena, view.values()),
                 .status = status_to_c(arena, view.status()),
                 .time_left = view.time_left().value_or(Seconds(-1)).count()};
  for (std::uint32_t i = 0; i < result.bodies.count && result.own_body == nullptr; ++i) {
    if (view.bodies()[i].own) result.own_body = TW_AT(tw_body, result.bodies, i);
  }
  return result;
}

}  // namespace tilewire::c_api
