// The codecs cast these enums to the protocol's enums, so their numbers must be equal. Reordering one would
// change the protocol and break existing recordings.
#include "net/codec/game_event.hpp"
#include "net/goodbye.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::net {
namespace {

template <class Ours, class Theirs, std::size_t Count>
constexpr bool same_numbers(const Ours (&ours)[Count], const Theirs (&theirs)[Count]) {
  return std::ranges::equal(ours, theirs, [](Ours a, Theirs b) { return number(a) == static_cast<int>(b); });
}

static_assert(same_numbers({Removal::by_mode, Removal::touched, Removal::expired, Removal::left_map,
                            Removal::crushed, Removal::out_of_view},
                           {v1::REMOVAL_BY_MODE, v1::REMOVAL_TOUCHED, v1::REMOVAL_EXPIRED,
                            v1::REMOVAL_LEFT_MAP, v1::REMOVAL_CRUSHED, v1::REMOVAL_OUT_OF_VIEW}));
static_assert(same_numbers({ContactPhase::begin, ContactPhase::update, ContactPhase::end},
                           {v1::Contact::PHASE_BEGIN, v1::Contact::PHASE_UPDATE, v1::Contact::PHASE_END}));
static_assert(same_numbers({Phase::playing, Phase::waiting, Phase::countdown, Phase::result},
                           {v1::Status::PHASE_PLAYING, v1::Status::PHASE_WAITING, v1::Status::PHASE_COUNTDOWN,
                            v1::Status::PHASE_RESULT}));
static_assert(same_numbers({BodyType::dynamic, BodyType::kinematic, BodyType::fixed},
                           {v1::BODY_TYPE_DYNAMIC, v1::BODY_TYPE_KINEMATIC, v1::BODY_TYPE_STATIC}));
static_assert(same_numbers({sim::Edge::closed, sim::Edge::open, sim::Edge::none},
                           {v1::EDGE_CLOSED, v1::EDGE_OPEN, v1::EDGE_NONE}));
static_assert(same_numbers({JointType::hinge, JointType::slider, JointType::rope, JointType::spring,
                            JointType::weld},
                           {v1::Joint::TYPE_HINGE, v1::Joint::TYPE_SLIDER, v1::Joint::TYPE_ROPE,
                            v1::Joint::TYPE_SPRING, v1::Joint::TYPE_WELD}));
static_assert(same_numbers(
    {sim::SolverState::Rest::awake, sim::SolverState::Rest::asleep, sim::SolverState::Rest::dormant},
    {v1::ExactBody::REST_AWAKE, v1::ExactBody::REST_ASLEEP, v1::ExactBody::REST_DORMANT}));
static_assert(reason_count == v1::Goodbye::Reason_ARRAYSIZE);

}  // namespace
}  // namespace tilewire::net
