// Chooses among a kind's sprites, by a body's team and by its motion or one of its values.
#pragma once

#include "view/view_state.hpp"

namespace tilewire::sdk {

/// `kind` is the body's. Returns nothing if it has no sprite.
std::optional<sim::SpriteChoice> choose_sprite(const ViewState& view, const sim::Kind& kind,
                                               const BodyView& body);

}  // namespace tilewire::sdk
