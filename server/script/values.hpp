// `body.values` and `match.values`, which read and write the values of their owner like a table.
#pragma once

#include "base/internal_key.hpp"
#include "lua/tables.hpp"
#include "script/records.hpp"

namespace tilewire::lua {

/// `Owner` is `Body` or `Match`.
template <class Owner>
struct ValuesOf {
  Owner owner;
};

template <>
const Class& class_for<ValuesOf<Body>>();
template <>
const Class& class_for<ValuesOf<Match>>();

/// Sets a value to a number, a string or a boolean, and erases it for nil. `audience` is for a body.
template <class Owner, class... Audience>
void set_value(Owner& owner, std::string_view name, const Argument& given, Audience... audience) {
  const Argument value(given.lua(), given.index(), name);
  switch (value.type()) {
    case LUA_TNIL: owner.erase(name); break;
    case LUA_TBOOLEAN: owner.set_boolean(InternalKey{}, name, value.flag(), audience...); break;
    case LUA_TNUMBER: owner.set(name, value.number(), audience...); break;
    case LUA_TSTRING: owner.set(name, std::string(value.text()), audience...); break;
    default: value.refuse("a number, a string or a boolean (match.state can hold anything)");
  }
}

template <class Owner>
Class values_class() {
  using Self = ValuesOf<Owner>;
  using M = Members<Self>;
  return {"Values",
          {M::metamethod("__index",
                         [](Self& self, Call call) {
                           const InternalKey key;
                           return push_value(call, self.owner.values(key), self.owner.booleans(key),
                                             call[2].text());
                         }),
           M::metamethod("__newindex",
                         [](Self& self, Call call) { set_value(self.owner, call[2].text(), call[3]); }),
           M::metamethod("__pairs", [](Self& self, Call call) {
             push_values(call, self.owner.values(InternalKey{}), self.owner.booleans(InternalKey{}));
             lua_replace(call.lua, 1);
             return Pushed{sorted_pairs(call.lua)};
           })}};
}

}  // namespace tilewire::lua
