// Random bodies, filters and changes go through the real world, and must come out as the rules say.
#include <fmt/core.h>
#include <rapidcheck.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

/// A body's filter in the rules' own words. Masks have three categories, for allies and for enemies.
struct Traits {
  int category = 1;
  std::array<int, 2> collides{};
  std::optional<std::array<int, 2>> contacts{};
  std::optional<int> group{};  // Nothing for the team's.
  int team = 0;
};

bool allies(const Traits& a, const Traits& b) { return a.team != 0 && a.team == b.team; }
bool meets(std::array<int, 2> mask, const Traits& own, const Traits& other) {
  return (mask[allies(own, other) ? 0 : 1] & other.category) != 0;
}
int group_of(const Traits& body) { return body.group.value_or(body.team == 0 ? 0 : -100 - body.team); }

bool collide(const Traits& a, const Traits& b) {
  if (group_of(a) != 0 && group_of(a) == group_of(b)) return group_of(a) > 0;
  return meets(a.collides, a, b) && meets(b.collides, b, a);
}

bool report(const Traits& a, const Traits& b) {
  return (a.contacts || b.contacts) && (!a.contacts || meets(*a.contacts, a, b)) &&
         (!b.contacts || meets(*b.contacts, b, a));
}

int pick(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }
float pick_between(int least, int most) { return static_cast<float>(pick(least * 100, most * 100)) / 100; }

Categories names_of(std::array<int, 2> mask, bool by_team = true) {
  std::vector<std::string> names;
  for (int bit = 0; bit < 3; ++bit) {
    if ((mask[0] >> bit & 1) != 0) names.push_back(fmt::format("{}k{}", by_team ? "ally:" : "", bit));
    if ((mask[1] >> bit & 1) != 0) names.push_back(fmt::format("enemy:k{}", bit));
  }
  return Categories(names);
}

Traits give_random_traits(const Body& body) {
  const auto mask = [] { return std::array{pick(0, 7) | pick(0, 7), pick(0, 7) | pick(0, 7)}; };
  Traits traits{.category = pick(1, 7), .collides = mask(), .team = pick(0, 2)};
  if (pick(0, 2) > 0) traits.contacts = mask();
  if (pick(0, 2) > 0) traits.group = pick(-1, 2);
  body.reset_filter();
  body.set_team(static_cast<Team>(traits.team));
  body.set_category(names_of({traits.category, 0}, false));
  body.set_collides(names_of(traits.collides));
  if (traits.contacts) body.set_contacts(names_of(*traits.contacts));
  if (traits.group) body.set_group(*traits.group);
  return traits;
}

GamePtr world() {
  static const GamePtr game = game_of(R"(size = [12, 12]
    teams = ["red", "blue"]
    kinds.k0 = { circle = 0.8, group = "team", restitution = 0.8 }
    kinds.k1 = { box = [1.5, 1], group = "team" }
    kinds.k2 = { polygon = [[-1, -1], [1, -1], [0, 0], [1, 1], [-1, 1]], group = "team" })");
  return game;
}

Body random_body(MatchFixture& fixture, Vec2 at, Vec2 velocity) {
  return fixture.match().spawn({.kind = fmt::format("k{}", pick(0, 2)), .at = at, .velocity = velocity});
}

void check_property(const std::function<void()>& property) {
  const rc::detail::TestResult result = rc::detail::checkTestable(
      property, rc::detail::TestMetadata{}, rc::detail::TestParams{.seed = 20261225, .maxSuccess = 150});
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

TEST(WorldProperty, APairThatMeetsHeadOnCollidesAndReportsAsTheRulesSay) {
  check_property([] {
    MatchFixture fixture(world());
    const Body thrown = random_body(fixture, {2, 6}, {6, 0});
    const Body target = random_body(fixture, {6, 6}, {});
    target.set_type(static_cast<BodyType>(pick(0, 2)));
    give_random_traits(thrown);
    give_random_traits(target);
    fixture.run(pick(0, 15));
    const Traits a = give_random_traits(thrown);
    const Traits b = give_random_traits(target);
    fixture.run(45);
    RC_ASSERT((thrown.velocity() != Vec2{6, 0}) == collide(a, b));
    RC_ASSERT(fixture.begins().empty() != report(a, b));
  });
}

void change_something(MatchFixture& fixture, std::map<BodyId, Traits>& traits) {
  const Vec2 place{pick_between(1, 11), pick_between(1, 11)};
  const std::vector<Body> bodies = fixture.match().bodies();
  if (bodies.size() < 10) {
    const Body body = random_body(fixture, place, {pick_between(-20, 20), pick_between(-20, 20)});
    traits[body.id()] = give_random_traits(body);
    return;
  }
  const Body& body = bodies[static_cast<std::size_t>(pick(0, 9))];
  switch (pick(0, 4)) {
    case 0: fixture.match().remove(body); break;
    case 1: body.teleport(place); break;
    case 2: body.set_type(static_cast<BodyType>(pick(0, 2))); break;
    default: traits[body.id()] = give_random_traits(body);
  }
}

void check_open_contacts(MatchFixture& fixture, const std::map<BodyId, Traits>& traits) {
  const auto& bodies = fixture.state.world().store().bodies();
  for (auto a = bodies.begin(); a != bodies.end(); ++a) {
    for (auto b = a + 1; b != bodies.end(); ++b) {
      const bool open = fixture.open.contains({(*a)->id(), (*b)->id()});
      const bool reports = report(traits.at((*a)->id()), traits.at((*b)->id()));
      const float distance = gap(**a, **b).distance;
      RC_ASSERT(!open || (reports && distance < 0.051));
      RC_ASSERT(open || !reports || distance > -0.002);
    }
  }
}

TEST(WorldProperty, OpenContactsAreThePairsThatTouchAndReportAndEveryBeginGetsOneEnd) {
  std::size_t begins = 0;
  check_property([&] {
    MatchFixture fixture(world());
    std::map<BodyId, Traits> traits;
    fixture.hooks.begin = [&](Match& match, const Contact& contact) {
      const Traits& a = traits.at(contact.a.id());
      const Traits& b = traits.at(contact.b.id());
      const bool movable = match.body(contact.a).type() == BodyType::dynamic ||
                           match.body(contact.b).type() == BodyType::dynamic;
      RC_ASSERT(report(a, b));
      RC_ASSERT(contact.solid == (movable && collide(a, b)));
      if (pick(0, 9) == 0) match.remove(contact.b);
    };
    for (int round = 0; round < 40; ++round) {
      change_something(fixture, traits);
      fixture.run(pick(1, 4), [&] { check_open_contacts(fixture, traits); });
    }
    for (const Body& body : fixture.match().bodies()) fixture.match().remove(body);
    fixture.run(1);
    RC_ASSERT(fixture.open.empty());
    RC_ASSERT(fixture.begins().size() == fixture.ends().size());
    begins += fixture.begins().size();
  });
  EXPECT_GT(begins, 1000U);
}

}  // namespace
}  // namespace tilewire::test
