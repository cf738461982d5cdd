// The state that says where vertices come from.
#include "device/gl/square.hpp"
#include "device/gl/state/setting_list.hpp"

namespace argand::device::gl {
namespace {

/// For ES 2, which need not have vertex array objects.
void keep_corner_attribute(SettingList& list) {
  constexpr Enum pointer = 0x8645, divisor = 0x88FE;
  const auto query = [get = list.function<void(unsigned, Enum, int*)>("glGetVertexAttribiv")](Enum which) {
    return SettingList::ask([&](int* to) { get(corner_attribute, which, to); })[0];
  };
  list.settings.push_back(
      {[query, get_pointer = list.function<void(unsigned, Enum, void**)>("glGetVertexAttribPointerv")] {
         void* address = nullptr;
         get_pointer(corner_attribute, pointer, &address);
         // The buffer, size, type, normalisation, stride, and the address in two halves.
         const auto [high, low] = std::lldiv(reinterpret_cast<std::intptr_t>(address), 1LL << 32);
         return StateValue{query(0x889F),           query(0x8623), query(0x8625),
                           query(0x886A),           query(0x8624), static_cast<double>(high),
                           static_cast<double>(low)};
       },
       [&gl = list.gl](const StateValue& was) {
         const auto address = static_cast<std::intptr_t>(static_cast<std::int64_t>(was[5]) * (1LL << 32) +
                                                         static_cast<std::int64_t>(was[6]));
         gl.BindBuffer(array_buffer, name_in(was[0]));
         gl.VertexAttribPointer(corner_attribute, integer_in(was[1]), name_in(was[2]), was[3] != 0,
                                integer_in(was[4]), reinterpret_cast<const void*>(address));
       }});
  list.settings.push_back(
      {[query] { return StateValue{query(0x8622)}; },
       [&gl = list.gl, disable = list.function<void(unsigned)>("glDisableVertexAttribArray")](
           const StateValue& on) { (on[0] != 0 ? gl.EnableVertexAttribArray : disable)(corner_attribute); }});
  if (const auto suffix = list.suffix(Version::never, Version::never, "instanced_arrays")) {
    list.settings.push_back(
        {[query] { return StateValue{query(divisor)}; },
         [set = list.function<void(unsigned, unsigned)>("glVertexAttribDivisor", *suffix)](
             const StateValue& value) { set(corner_attribute, name_in(value[0])); },
         StateValue{}});
  }
}

}  // namespace

Settings vertex_settings(const Api& gl, const Version& has, Name vertex_array) {
  constexpr Enum array_buffer_binding = 0x8894, vertex_array_binding = 0x85B5;
  SettingList list(gl, has);
  list.add(array_buffer_binding, "glBindBuffer", array_buffer);
  if (vertex_array == 0) {
    keep_corner_attribute(list);
  } else {
    list.settings.push_back({list.integers(vertex_array_binding),
                             [bind = list.function<void(Name)>("glBindVertexArray")](
                                 const StateValue& array) { bind(name_in(array[0])); },
                             StateValue{static_cast<double>(vertex_array)}});
  }
  return std::move(list.settings);
}

}  // namespace argand::device::gl
