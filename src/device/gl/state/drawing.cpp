// The state that could change or drop what a fragment shader writes.
#include "device/gl/state/setting_list.hpp"

namespace argand::device::gl {
namespace {

void write_all_channels(SettingList& list, const std::optional<std::string>& suffix) {
  constexpr Enum color_writemask = 0x0C23;
  Setting& mask =
      list.settings.emplace_back(Setting{list.integers(color_writemask), {}, StateValue{1, 1, 1, 1}});
  if (suffix) {
    mask.set = [set = list.function<void(unsigned, Flag, Flag, Flag, Flag)>("glColorMaski", *suffix)](
                   const StateValue& on) { set(0, on[0] != 0, on[1] != 0, on[2] != 0, on[3] != 0); };
  } else {
    mask.set = [set = list.function<void(Flag, Flag, Flag, Flag)>("glColorMask")](const StateValue& on) {
      set(on[0] != 0, on[1] != 0, on[2] != 0, on[3] != 0);
    };
  }
}

/// A core profile has one mode for both faces, and may report it once.
void fill_polygons(SettingList& list, bool has_two_modes, const std::string& suffix) {
  constexpr Enum polygon_mode = 0x0B40, fill = 0x1B02, front = 0x0404, back = 0x0405;
  constexpr Enum front_and_back = 0x0408;
  list.settings.push_back({list.integers(polygon_mode),
                           [has_two_modes, set = list.function<void(Enum, Enum)>("glPolygonMode", suffix)](
                               const StateValue& mode) {
                             set(has_two_modes ? front : front_and_back, name_in(mode[0]));
                             if (has_two_modes) set(back, name_in(mode[1]));
                           },
                           StateValue{fill, fill}});
}

}  // namespace

Settings draw_settings(const Api& gl, const Version& has) {
  constexpr Enum blend = 0x0BE2, scissor_test = 0x0C11, cull_face = 0x0B44, rasterizer_discard = 0x8C89;
  constexpr Enum color_logic_op = 0x0BF2, framebuffer_srgb = 0x8DB9, polygon_smooth = 0x0B41;
  constexpr Enum alpha_to_coverage = 0x809E, alpha_test = 0x0BC0, polygon_stipple = 0x0B42;
  constexpr Enum clip_distance0 = 0x3000, max_clip_distances = 0x0D32, clamp_fragment_color = 0x891B;
  constexpr Enum clip_origin = 0x935C, clip_depth_mode = 0x935D, lower_left = 0x8CA1;
  constexpr Enum minus_one_to_one = 0x935E;
  SettingList list(gl, has);
  const auto by_draw_buffer = list.suffix(30, 32, "draw_buffers_indexed");
  list.disable_first(blend, has.has(30, 30) ? by_draw_buffer : std::nullopt);
  write_all_channels(list, has.has(30, 30) ? by_draw_buffer : std::nullopt);
  list.disable_first(scissor_test, list.suffix(41, Version::never, "viewport_array"));
  // The depth and stencil tests pass, since argand's framebuffers have no such attachments.
  for (const Enum capability : {cull_face, dither, alpha_to_coverage}) list.disable(capability);
  if (has.has(30, 30)) list.disable(rasterizer_discard);
  if (has.has(30, Version::never, {"GL_EXT_sRGB_write_control"})) list.disable(framebuffer_srgb);
  if (has.has(30, Version::never, {"GL_EXT_clip_cull_distance"})) {
    for (Enum i = name_in(list.integers(max_clip_distances)()[0]); i-- > 0;) list.disable(clip_distance0 + i);
  }
  if (!has.is_es()) {
    for (const Enum capability : {color_logic_op, polygon_smooth}) list.disable(capability);
  }
  if (const auto suffix = list.suffix(10, Version::never, "polygon_mode"))
    fill_polygons(list, has.is_compatibility(), *suffix);
  if (has.is_compatibility()) {
    for (const Enum capability : {alpha_test, polygon_stipple}) list.disable(capability);
    list.add(clamp_fragment_color, "glClampColor", clamp_fragment_color, 0);
  }
  if (const auto suffix = list.suffix(45, Version::never, "clip_control")) {
    list.settings.push_back({[origin = list.integers(clip_origin), depth = list.integers(clip_depth_mode)] {
                               return StateValue{origin()[0], depth()[0]};
                             },
                             [set = list.function<void(Enum, Enum)>("glClipControl", *suffix)](
                                 const StateValue& value) { set(name_in(value[0]), name_in(value[1])); },
                             StateValue{lower_left, minus_one_to_one}});
  }
  return std::move(list.settings);
}

}  // namespace argand::device::gl
