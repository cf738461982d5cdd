// The state that every call touches.
#include "base/error.hpp"
#include "device/gl/state/setting_list.hpp"

namespace argand::device::gl {
namespace {

/// No program can be changed while it feeds vertices back.
void pause_feedback(SettingList& list) {
  constexpr Enum feedback_paused = 0x8E23, feedback_active = 0x8E24;
  const auto is_running = [active = list.integers(feedback_active), paused = list.integers(feedback_paused)] {
    return StateValue{active()[0] != 0 && paused()[0] == 0 ? 1.0 : 0.0};
  };
  list.settings.push_back(
      {is_running,
       [is_running, pause = list.function<void()>("glPauseTransformFeedback"),
        resume = list.function<void()>("glResumeTransformFeedback")](const StateValue& value) {
         if (value != is_running()) (value[0] != 0 ? resume : pause)();
       },
       StateValue{}});
}

void keep_program(SettingList& list) {
  constexpr Enum current_program = 0x8B8D, delete_status = 0x8B80;
  const auto get = [&gl = list.gl, current = list.integers(current_program)] {
    const StateValue program = current();
    int is_deleted = 0;
    if (program[0] != 0) gl.GetProgramiv(name_in(program[0]), delete_status, &is_deleted);
    if (is_deleted != 0) {
      fail(ErrorCode::invalid_argument,
           "the current OpenGL program has been deleted, so it could not be made current again; "
           "call glUseProgram(0) first");
    }
    return program;
  };
  list.settings.push_back(
      {get, [&gl = list.gl](const StateValue& value) { gl.UseProgram(name_in(value[0])); }});
}

void plain_transfers(SettingList& list, const Version& has) {
  constexpr Enum clamp_read_color = 0x891C, pack_buffer = 0x88EB, pack_buffer_binding = 0x88ED;
  constexpr Enum unpack_buffer_binding = 0x88EF;
  const auto store = [&](std::initializer_list<Enum> parameters, double wanted) {
    for (const Enum parameter : parameters) list.add(parameter, "glPixelStorei", parameter, wanted);
  };
  store({0x0CF5, 0x0D05}, 4);  // Alignment.
  // Row length, skipped rows and skipped pixels.
  if (has.has(30, 30, {"GL_EXT_unpack_subimage"})) store({0x0CF2, 0x0CF3, 0x0CF4}, 0);
  if (has.has(30, 30, {"GL_NV_pack_subimage"})) store({0x0D02, 0x0D03, 0x0D04}, 0);
  if (!has.is_es()) store({0x0CF0, 0x0D00}, 0);  // Swapped bytes.
  if (has.has("GL_MESA_pack_invert")) store({0x8758}, 0);
  if (has.has("GL_ANGLE_pack_reverse_row_order")) store({0x93A4}, 0);
  if (has.has(30, 30, {"GL_NV_pixel_buffer_object"})) {
    list.add(pack_buffer_binding, "glBindBuffer", pack_buffer, 0);
    list.add(unpack_buffer_binding, "glBindBuffer", unpack_buffer, 0);
  }
  if (!has.is_es()) list.add(clamp_read_color, "glClampColor", clamp_read_color, 0);
  if (!has.is_compatibility()) return;

  const auto transfer = [&](std::initializer_list<Enum> parameters, double wanted) {
    for (const Enum which : parameters) {
      list.settings.push_back({[which, get = list.function<void(Enum, float*)>("glGetFloatv")] {
                                 return SettingList::ask<float>([&](float* to) { get(which, to); });
                               },
                               [which, set = list.function<void(Enum, float)>("glPixelTransferf")](
                                   const StateValue& value) { set(which, static_cast<float>(value[0])); },
                               StateValue{wanted}});
    }
  };
  transfer({0x0D14, 0x0D18, 0x0D1A, 0x0D1C}, 1);          // The scale of each channel.
  transfer({0x0D15, 0x0D19, 0x0D1B, 0x0D1D, 0x0D10}, 0);  // Their biases, and the colour map.
}

/// `glViewport` sets every viewport.
void keep_viewports(SettingList& list, const std::optional<std::string>& suffix) {
  constexpr Enum viewport = 0x0BA2, max_viewports = 0x825B;
  if (!suffix) {
    list.settings.push_back({list.integers(viewport), [&gl = list.gl](const StateValue& box) {
                               gl.Viewport(integer_in(box[0]), integer_in(box[1]), integer_in(box[2]),
                                           integer_in(box[3]));
                             }});
    return;
  }
  const auto get = list.function<void(Enum, unsigned, float*)>("glGetFloati_v", *suffix);
  const auto set = list.function<void(unsigned, float, float, float, float)>("glViewportIndexedf", *suffix);
  for (unsigned i = name_in(list.integers(max_viewports)()[0]); i-- > 0;) {
    list.settings.push_back(
        {[=] { return SettingList::ask<float>([&](float* to) { get(viewport, i, to); }); },
         [=](const StateValue& box) {
           set(i, static_cast<float>(box[0]), static_cast<float>(box[1]), static_cast<float>(box[2]),
               static_cast<float>(box[3]));
         }});
  }
}

}  // namespace

Settings framebuffer_settings(const Api& gl, const Version& has) {
  constexpr Enum draw_framebuffer = 0x8CA9, read_framebuffer = 0x8CA8, draw_framebuffer_binding = 0x8CA6;
  constexpr Enum read_framebuffer_binding = 0x8CAA;
  SettingList list(gl, has);
  if (list.suffix(30, 30, "framebuffer_blit")) {
    list.add(draw_framebuffer_binding, "glBindFramebuffer", draw_framebuffer);
    list.add(read_framebuffer_binding, "glBindFramebuffer", read_framebuffer);
  } else {
    list.add(draw_framebuffer_binding, "glBindFramebuffer", framebuffer_target);
  }
  return std::move(list.settings);
}

Settings common_settings(const Api& gl, const Version& has) {
  constexpr Enum active_texture = 0x84E0, storage_binding = 0x90D3;
  SettingList list(gl, has);
  if (has.has(40, 30, {"GL_ARB_transform_feedback2"})) pause_feedback(list);
  keep_program(list);
  list.settings.push_back(
      {list.integers(active_texture), [&gl](const StateValue& unit) { gl.ActiveTexture(name_in(unit[0])); }});
  if (has.has(43, 31)) list.add(storage_binding, "glBindBuffer", storage_buffer);
  plain_transfers(list, has);
  keep_viewports(list, list.suffix(41, Version::never, "viewport_array"));
  return std::move(list.settings);
}

}  // namespace argand::device::gl
