// The state through which a shader reaches its textures and buffers.
#include "device/gl/state/setting_list.hpp"

namespace argand::device::gl {
namespace {

void keep_texture(SettingList& list, unsigned unit, Enum target, Enum binding) {
  list.settings.push_back({[&gl = list.gl, unit, get = list.integers(binding)] {
                             gl.ActiveTexture(texture0 + unit);
                             return get();
                           },
                           [&gl = list.gl, unit, target](const StateValue& texture) {
                             gl.ActiveTexture(texture0 + unit);
                             gl.BindTexture(target, name_in(texture[0]));
                           }});
}

void keep_storage_buffer(SettingList& list, unsigned point) {
  constexpr Enum storage_binding = 0x90D3, storage_start = 0x90D4, storage_size = 0x90D5;
  list.settings.push_back(
      {[point, get = list.function<void(Enum, unsigned, std::int64_t*)>("glGetInteger64i_v")] {
         const auto query = [&](Enum which) {
           return SettingList::ask<std::int64_t>([&](std::int64_t* to) { get(which, point, to); })[0];
         };
         return StateValue{query(storage_binding), query(storage_start), query(storage_size)};
       },
       [point, whole = list.function<void(Enum, unsigned, Name)>("glBindBufferBase"),
        part = list.function<void(Enum, unsigned, Name, std::ptrdiff_t, std::ptrdiff_t)>(
            "glBindBufferRange")](const StateValue& was) {
         if (was[0] == 0 || was[2] <= 0) return whole(storage_buffer, point, name_in(was[0]));
         part(storage_buffer, point, name_in(was[0]), static_cast<std::ptrdiff_t>(was[1]),
              static_cast<std::ptrdiff_t>(was[2]));
       }});
}

void keep_image(SettingList& list, unsigned unit) {
  list.settings.push_back({[unit, get = list.function<void(Enum, unsigned, int*)>("glGetIntegeri_v")] {
                             const auto query = [&](Enum which) {
                               return SettingList::ask([&](int* to) { get(which, unit, to); })[0];
                             };
                             // The arguments of glBindImageTexture.
                             return StateValue{query(0x8F3A), query(0x8F3B), query(0x8F3C),
                                               query(0x8F3D), query(0x8F3E), query(0x906E)};
                           },
                           [unit, bind = list.function<void(unsigned, Name, int, Flag, int, Enum, Enum)>(
                                      "glBindImageTexture")](const StateValue& was) {
                             bind(unit, name_in(was[0]), integer_in(was[1]), was[2] != 0, integer_in(was[3]),
                                  name_in(was[4]), name_in(was[5]));
                           }});
}

}  // namespace

Settings unit_settings(const Api& gl, const Version& has, unsigned unit, bool computes) {
  constexpr Enum texture_binding_2d = 0x8069, texture_binding_buffer = 0x8C2C, sampler_binding = 0x8919;
  SettingList list(gl, has);
  keep_texture(list, unit, texture_2d, texture_binding_2d);
  if (has.has(33, 30, {"GL_ARB_sampler_objects"})) {
    list.add(sampler_binding, "glBindSampler", unit, 0);  // The unit is active since the last query.
  }
  if (!computes) return std::move(list.settings);
  keep_storage_buffer(list, unit);
  constexpr Enum max_image_units = 0x8F38;
  if (!has.is_es() && unit < list.integers(max_image_units)()[0]) {
    keep_texture(list, unit, texture_buffer, texture_binding_buffer);
    keep_image(list, unit);
  }
  return std::move(list.settings);
}

Settings texture_settings(const Api& gl, const Version& has, Name texture) {
  SettingList list(gl, has);
  const auto get = list.function<void(Enum, Enum, int*)>("glGetTexParameteriv");
  const auto bind = [&gl, texture] {
    gl.ActiveTexture(texture0);
    gl.BindTexture(texture_2d, texture);
  };
  const auto add = [&](Enum which, double wanted) {
    list.settings.push_back({[=] {
                               bind();
                               return SettingList::ask([&](int* to) { get(texture_2d, which, to); });
                             },
                             [&gl, bind, which](const StateValue& value) {
                               bind();
                               gl.TexParameteri(texture_2d, which, name_in(value[0]));
                             },
                             StateValue{wanted}});
  };
  // With other filters, or on ES 2 with other wrapping, a texture may count as incomplete and read as black.
  add(texture_min_filter, nearest);
  add(texture_mag_filter, nearest);
  add(texture_wrap_s, clamp_to_edge);
  add(texture_wrap_t, clamp_to_edge);
  constexpr Enum base_level = 0x813C, swizzle_red = 0x8E42;
  if (has.has(30, 30)) add(base_level, 0);
  if (has.has(33, 30, {"GL_ARB_texture_swizzle"})) {
    for (Enum channel = 0; channel < 4; ++channel) add(swizzle_red + channel, red + channel);
  }
  return std::move(list.settings);
}

}  // namespace argand::device::gl
