// Gives C++ types their fields and methods in Lua. A name that a class does not have is an error, never nil.
//
// An object is a userdata that holds a C++ value, such as a handle. A record is a plain table, such as a
// contact, to which its class adds the fields that may be nil, and methods.
#pragma once

#include <new>
#include <type_traits>

#include "lua/call.hpp"

namespace tilewire::lua {

struct Member {
  enum class Sort : std::uint8_t { field, method, metamethod };

  const char* name = nullptr;
  Sort sort{};
  lua_CFunction function = nullptr;
  /// For a field, the method that changes it, if there is one.
  const char* setter = nullptr;
  /// Set for a field that can be assigned. The new value is at place 3 on the stack.
  lua_CFunction assign = nullptr;
};

struct Class {
  const char* name = nullptr;
  /// A metamethod named "__index" or "__newindex" replaces the usual one.
  std::vector<Member> members{};
  /// What an error calls a name that the class does not have.
  const char* noun = "field";
  /// Where a script can keep data that it tries to add to the object.
  const char* own_data = nullptr;
  /// For a class whose objects can be the keys of a table, the number by which `pairs` sorts them.
  std::int64_t (*order)(const Argument& object) = nullptr;
};

/// The class of the objects that hold a `T`. Each such type specialises it.
template <class T>
const Class& class_for();

/// The class of an object. It is null for any other value, and for a record.
const Class* class_of(const Argument& value);
/// Pushes the class's metatable, which each state makes when it first needs it.
void push_metatable(Call call, const Class& type);
/// Pushes an empty record with room for this many fields.
void push_record(Call call, const Class& type, int fields);
/// The `==` of a class of records that are equal if their fields are.
Member equality_of_fields();
/// Throws the `Error` for a method that was not called on an object of its class.
[[noreturn]] void refuse_self(Call call);

/// The memory of an object. Every userdata that a script can reach is one.
template <class T>
struct Object {
  static_assert(std::is_trivially_destructible_v<T>, "an object has no finaliser");
  const Class* type;
  T value;
};

/// Pushes a new object, and returns its value.
template <class T>
T& push_object(Call call, const T& value, int user_values = 0) {
  void* memory = lua_newuserdatauv(call.lua, sizeof(Object<T>), user_values);
  auto* object = new (memory) Object<T>{&class_for<T>(), value};
  push_metatable(call, *object->type);
  lua_setmetatable(call.lua, -2);
  return object->value;
}

/// Return this from a member to push a new object.
template <class T>
struct AsObject {
  T value;
};

template <class T>
void push(Call call, const AsObject<T>& object) {
  push_object(call, object.value);
}

/// Null unless the value is an object that holds a `T`.
template <class T>
T* object_in(const Argument& value) {
  if (class_of(value) != &class_for<T>()) return nullptr;
  return &static_cast<Object<T>*>(lua_touserdata(value.lua(), value.index()))->value;
}

/// Makes the members of a class from lambdas with no captures. A lambda takes a `Self&` and, if it needs it,
/// the `Call`. What it returns is pushed. For a record, `Self` is `Argument`.
template <class Self>
class Members {
 public:
  template <class Function>
  static Member field(const char* name, Function /*function*/, const char* setter = nullptr) {
    return {name, Member::Sort::field, invoke<Function>, setter};
  }
  template <class Read, class Assign>
  static Member writable_field(const char* name, Read /*read*/, Assign /*assign*/) {
    return {name, Member::Sort::field, invoke<Read>, nullptr, invoke<Assign>};
  }
  template <class Function>
  static Member method(const char* name, Function /*function*/) {
    return {name, Member::Sort::method, guarded<invoke_charged<Function>>};
  }
  template <class Function>
  static Member metamethod(const char* name, Function /*function*/) {
    return {name, Member::Sort::metamethod, guarded<invoke<Function>>};
  }

 private:
  /// What a call of a method costs of the budget, in instructions.
  static constexpr int method_cost = 20;

  template <class Function>
  static int invoke_charged(lua_State* lua) {
    Call{lua}.charge(method_cost);
    return invoke<Function>(lua);
  }

  template <class Function>
  static int invoke(lua_State* lua) {
    const Call call{lua};
    if constexpr (std::is_same_v<Self, Argument>) {
      if (!lua_istable(lua, 1)) refuse_self(call);
      Argument record = call[1];
      return push_result(call, [&] { return apply<Function>(record, call); });
    } else {
      Self* self = object_in<Self>(call[1]);
      if (self == nullptr) refuse_self(call);
      return push_result(call, [&] { return apply<Function>(*self, call); });
    }
  }

  template <class Function>
  static auto apply(Self& self, [[maybe_unused]] Call call) {
    if constexpr (std::is_invocable_v<Function, Self&>) {
      return Function{}(self);
    } else {
      return Function{}(self, call);
    }
  }

  template <class Compute>
  static int push_result([[maybe_unused]] Call call, Compute compute) {
    if constexpr (std::is_void_v<decltype(compute())>) {
      compute();
      return 0;
    } else if constexpr (std::is_same_v<decltype(compute()), Pushed>) {
      return compute().count;
    } else {
      push(call, compute());
      return 1;
    }
  }
};

/// A field that a record may lack. It then reads as nil.
inline Member optional_field(const char* name) {
  return Members<Argument>::field(name, [](Argument& /*record*/) { return std::nullopt; });
}

}  // namespace tilewire::lua
