#include "device/gl/interop/host_state.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "device/gl/square.hpp"

namespace argand::device::gl {
namespace {

using Value = Setting::Value;
using Flag = unsigned char;
constexpr int never = Version::never;

constexpr Enum blend = 0x0BE2, scissor_test = 0x0C11, cull_face = 0x0B44, rasterizer_discard = 0x8C89;
constexpr Enum color_logic_op = 0x0BF2, framebuffer_srgb = 0x8DB9, polygon_smooth = 0x0B41;
constexpr Enum alpha_to_coverage = 0x809E, alpha_test = 0x0BC0, polygon_stipple = 0x0B42;
constexpr Enum clip_distance0 = 0x3000, max_clip_distances = 0x0D32, color_writemask = 0x0C23;
constexpr Enum viewport = 0x0BA2, max_viewports = 0x825B, polygon_mode = 0x0B40, fill = 0x1B02;
constexpr Enum front = 0x0404, back = 0x0405, front_and_back = 0x0408;
constexpr Enum clamp_fragment_color = 0x891B, clamp_read_color = 0x891C;
constexpr Enum clip_origin = 0x935C, clip_depth_mode = 0x935D, lower_left = 0x8CA1, minus_one_to_one = 0x935E;
constexpr Enum draw_framebuffer = 0x8CA9, read_framebuffer = 0x8CA8;
constexpr Enum draw_framebuffer_binding = 0x8CA6, read_framebuffer_binding = 0x8CAA;
constexpr Enum current_program = 0x8B8D, delete_status = 0x8B80, active_texture = 0x84E0;
constexpr Enum texture_binding_2d = 0x8069, texture_binding_buffer = 0x8C2C, sampler_binding = 0x8919;
constexpr Enum array_buffer_binding = 0x8894, vertex_array_binding = 0x85B5;
constexpr Enum pack_buffer = 0x88EB, pack_buffer_binding = 0x88ED, unpack_buffer_binding = 0x88EF;
constexpr Enum storage_binding = 0x90D3, storage_start = 0x90D4, storage_size = 0x90D5;
constexpr Enum feedback_paused = 0x8E23, feedback_active = 0x8E24;

/// Builds a list of settings.
class List {
 public:
  List(const Api& api, const Version& version) : gl(api), has_(version) {}

  template <class Signature>
  [[nodiscard]] Function<Signature> function(const char* name, const std::string& suffix = "") const {
    return {gl.driver, name, gl.driver.find((name + suffix).c_str())};
  }

  /// Calls `query(T*)` for the numbers of a value.
  template <class T = int, class Query>
  static Value ask(const Query& query) {
    std::array<T, 4> numbers{};
    query(numbers.data());
    Value value{};
    std::ranges::copy(numbers, value.begin());
    return value;
  }

  [[nodiscard]] std::function<Value()> integers(Enum which) const {
    return [&api = gl, which] { return ask([&](int* to) { api.GetIntegerv(which, to); }); };
  }

  /// State that `setter(target, value)` sets.
  void add(Enum query, const char* setter, Enum target, std::optional<double> wanted = {}) {
    settings.push_back({integers(query),
                        [set = function<void(Enum, unsigned)>(setter), target](const Value& value) {
                          set(target, static_cast<unsigned>(value[0]));
                        },
                        wanted ? std::optional(Value{*wanted}) : std::nullopt});
  }

  void disable(Enum capability) {
    settings.push_back(
        {[capability, is_on = function<Flag(Enum)>("glIsEnabled")] { return Value{1.0 * is_on(capability)}; },
         [capability, &api = gl, enable = function<void(Enum)>("glEnable")](const Value& value) {
           (value[0] != 0 ? enable : api.Disable)(capability);
         },
         Value{}});
  }

  /// The same for the first draw buffer or viewport alone, as the plain call would level them all.
  void disable_first(Enum capability, const std::optional<std::string>& suffix) {
    if (!suffix) return disable(capability);
    settings.push_back({[capability, is_on = function<Flag(Enum, unsigned)>("glIsEnabledi", *suffix)] {
                          return Value{1.0 * is_on(capability, 0)};
                        },
                        [capability, enable = function<void(Enum, unsigned)>("glEnablei", *suffix),
                         disable = function<void(Enum, unsigned)>("glDisablei", *suffix)](
                            const Value& value) { (value[0] != 0 ? enable : disable)(capability, 0); },
                        Value{}});
  }

  /// How the names of a feature's functions end, if the context has it.
  [[nodiscard]] std::optional<std::string> suffix(int desktop, int es, std::string_view extension) const {
    if (has_.has(desktop, es)) return "";
    for (const std::string vendor : {"ARB", "OES", "EXT", "ANGLE", "NV"}) {
      if (has_.has(fmt::format("GL_{}_{}", vendor, extension).c_str())) return vendor == "ARB" ? "" : vendor;
    }
    return std::nullopt;
  }

  const Api& gl;
  Settings settings;

 private:
  const Version& has_;
};

Name name_in(double number) { return static_cast<Name>(number); }
int integer_in(double number) { return static_cast<int>(number); }

/// No program can be changed while it feeds vertices back.
void pause_feedback(List& list) {
  const auto is_running = [active = list.integers(feedback_active), paused = list.integers(feedback_paused)] {
    return Value{active()[0] != 0 && paused()[0] == 0 ? 1.0 : 0.0};
  };
  list.settings.push_back({is_running,
                           [is_running, pause = list.function<void()>("glPauseTransformFeedback"),
                            resume = list.function<void()>("glResumeTransformFeedback")](const Value& value) {
                             if (value != is_running()) (value[0] != 0 ? resume : pause)();
                           },
                           Value{}});
}

void keep_program(List& list) {
  const auto get = [&gl = list.gl, current = list.integers(current_program)] {
    const Value program = current();
    int is_deleted = 0;
    if (program[0] != 0) gl.GetProgramiv(name_in(program[0]), delete_status, &is_deleted);
    if (is_deleted != 0) {
      fail(ErrorCode::invalid_argument,
           "the current OpenGL program has been deleted, so it could not be made current again; "
           "call glUseProgram(0) first");
    }
    return program;
  };
  list.settings.push_back({get, [&gl = list.gl](const Value& value) { gl.UseProgram(name_in(value[0])); }});
}

void plain_transfers(List& list, const Version& has) {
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
                                 return List::ask<float>([&](float* to) { get(which, to); });
                               },
                               [which, set = list.function<void(Enum, float)>("glPixelTransferf")](
                                   const Value& value) { set(which, static_cast<float>(value[0])); },
                               Value{wanted}});
    }
  };
  transfer({0x0D14, 0x0D18, 0x0D1A, 0x0D1C}, 1);          // The scale of each channel.
  transfer({0x0D15, 0x0D19, 0x0D1B, 0x0D1D, 0x0D10}, 0);  // Their biases, and the colour map.
}

/// `glViewport` sets every viewport.
void keep_viewports(List& list, const std::optional<std::string>& suffix) {
  if (!suffix) {
    list.settings.push_back({list.integers(viewport), [&gl = list.gl](const Value& box) {
                               gl.Viewport(integer_in(box[0]), integer_in(box[1]), integer_in(box[2]),
                                           integer_in(box[3]));
                             }});
    return;
  }
  const auto get = list.function<void(Enum, unsigned, float*)>("glGetFloati_v", *suffix);
  const auto set = list.function<void(unsigned, float, float, float, float)>("glViewportIndexedf", *suffix);
  for (unsigned i = name_in(list.integers(max_viewports)()[0]); i-- > 0;) {
    list.settings.push_back({[=] { return List::ask<float>([&](float* to) { get(viewport, i, to); }); },
                             [=](const Value& box) {
                               set(i, static_cast<float>(box[0]), static_cast<float>(box[1]),
                                   static_cast<float>(box[2]), static_cast<float>(box[3]));
                             }});
  }
}

void write_all_channels(List& list, const std::optional<std::string>& suffix) {
  Setting& mask = list.settings.emplace_back(Setting{list.integers(color_writemask), {}, Value{1, 1, 1, 1}});
  if (suffix) {
    mask.set = [set = list.function<void(unsigned, Flag, Flag, Flag, Flag)>("glColorMaski", *suffix)](
                   const Value& on) { set(0, on[0] != 0, on[1] != 0, on[2] != 0, on[3] != 0); };
  } else {
    mask.set = [set = list.function<void(Flag, Flag, Flag, Flag)>("glColorMask")](const Value& on) {
      set(on[0] != 0, on[1] != 0, on[2] != 0, on[3] != 0);
    };
  }
}

/// A core profile has one mode for both faces, and may report it once.
void fill_polygons(List& list, bool has_two_modes) {
  list.settings.push_back(
      {list.integers(polygon_mode),
       [has_two_modes, set = list.function<void(Enum, Enum)>("glPolygonMode")](const Value& mode) {
         set(has_two_modes ? front : front_and_back, name_in(mode[0]));
         if (has_two_modes) set(back, name_in(mode[1]));
       },
       Value{fill, fill}});
}

/// For ES 2, which need not have vertex array objects.
void keep_corner_attribute(List& list) {
  constexpr Enum pointer = 0x8645, divisor = 0x88FE;
  const auto query = [get = list.function<void(unsigned, Enum, int*)>("glGetVertexAttribiv")](Enum which) {
    return List::ask([&](int* to) { get(corner_attribute, which, to); })[0];
  };
  list.settings.push_back(
      {[query, get_pointer = list.function<void(unsigned, Enum, void**)>("glGetVertexAttribPointerv")] {
         void* address = nullptr;
         get_pointer(corner_attribute, pointer, &address);
         // The buffer, size, type, normalisation, stride, and the address in two halves.
         const auto [high, low] = std::lldiv(reinterpret_cast<std::intptr_t>(address), 1LL << 32);
         return Value{query(0x889F),           query(0x8623), query(0x8625),
                      query(0x886A),           query(0x8624), static_cast<double>(high),
                      static_cast<double>(low)};
       },
       [&gl = list.gl](const Value& was) {
         const auto address = static_cast<std::intptr_t>(static_cast<std::int64_t>(was[5]) * (1LL << 32) +
                                                         static_cast<std::int64_t>(was[6]));
         gl.BindBuffer(array_buffer, name_in(was[0]));
         gl.VertexAttribPointer(corner_attribute, integer_in(was[1]), name_in(was[2]), was[3] != 0,
                                integer_in(was[4]), reinterpret_cast<const void*>(address));
       }});
  list.settings.push_back(
      {[query] { return Value{query(0x8622)}; },
       [&gl = list.gl, disable = list.function<void(unsigned)>("glDisableVertexAttribArray")](
           const Value& on) { (on[0] != 0 ? gl.EnableVertexAttribArray : disable)(corner_attribute); }});
  if (const auto suffix = list.suffix(never, never, "instanced_arrays")) {
    list.settings.push_back(
        {[query] { return Value{query(divisor)}; },
         [set = list.function<void(unsigned, unsigned)>("glVertexAttribDivisor", *suffix)](
             const Value& value) { set(corner_attribute, name_in(value[0])); },
         Value{}});
  }
}

void keep_texture(List& list, unsigned unit, Enum target, Enum binding) {
  list.settings.push_back({[&gl = list.gl, unit, get = list.integers(binding)] {
                             gl.ActiveTexture(texture0 + unit);
                             return get();
                           },
                           [&gl = list.gl, unit, target](const Value& texture) {
                             gl.ActiveTexture(texture0 + unit);
                             gl.BindTexture(target, name_in(texture[0]));
                           }});
}

void keep_storage_buffer(List& list, unsigned point) {
  list.settings.push_back(
      {[point, get = list.function<void(Enum, unsigned, std::int64_t*)>("glGetInteger64i_v")] {
         const auto query = [&](Enum which) {
           return List::ask<std::int64_t>([&](std::int64_t* to) { get(which, point, to); })[0];
         };
         return Value{query(storage_binding), query(storage_start), query(storage_size)};
       },
       [point, whole = list.function<void(Enum, unsigned, Name)>("glBindBufferBase"),
        part = list.function<void(Enum, unsigned, Name, std::ptrdiff_t, std::ptrdiff_t)>(
            "glBindBufferRange")](const Value& was) {
         if (was[0] == 0 || was[2] <= 0) return whole(storage_buffer, point, name_in(was[0]));
         part(storage_buffer, point, name_in(was[0]), static_cast<std::ptrdiff_t>(was[1]),
              static_cast<std::ptrdiff_t>(was[2]));
       }});
}

void keep_image(List& list, unsigned unit) {
  list.settings.push_back(
      {[unit, get = list.function<void(Enum, unsigned, int*)>("glGetIntegeri_v")] {
         const auto query = [&](Enum which) { return List::ask([&](int* to) { get(which, unit, to); })[0]; };
         // The arguments of glBindImageTexture.
         return Value{query(0x8F3A), query(0x8F3B), query(0x8F3C),
                      query(0x8F3D), query(0x8F3E), query(0x906E)};
       },
       [unit, bind = list.function<void(unsigned, Name, int, Flag, int, Enum, Enum)>("glBindImageTexture")](
           const Value& was) {
         bind(unit, name_in(was[0]), integer_in(was[1]), was[2] != 0, integer_in(was[3]), name_in(was[4]),
              name_in(was[5]));
       }});
}

}  // namespace

Settings framebuffer_settings(const Api& gl, const Version& has) {
  List list(gl, has);
  if (list.suffix(30, 30, "framebuffer_blit")) {
    list.add(draw_framebuffer_binding, "glBindFramebuffer", draw_framebuffer);
    list.add(read_framebuffer_binding, "glBindFramebuffer", read_framebuffer);
  } else {
    list.add(draw_framebuffer_binding, "glBindFramebuffer", framebuffer_target);
  }
  return std::move(list.settings);
}

Settings common_settings(const Api& gl, const Version& has) {
  List list(gl, has);
  if (has.has(40, 30, {"GL_ARB_transform_feedback2"})) pause_feedback(list);
  keep_program(list);
  list.settings.push_back(
      {list.integers(active_texture), [&gl](const Value& unit) { gl.ActiveTexture(name_in(unit[0])); }});
  if (has.has(43, 31)) list.add(storage_binding, "glBindBuffer", storage_buffer);
  plain_transfers(list, has);
  keep_viewports(list, list.suffix(41, never, "viewport_array"));
  return std::move(list.settings);
}

Settings draw_settings(const Api& gl, const Version& has) {
  List list(gl, has);
  const auto by_draw_buffer = list.suffix(30, 32, "draw_buffers_indexed");
  list.disable_first(blend, has.has(30, 30) ? by_draw_buffer : std::nullopt);
  write_all_channels(list, has.has(30, 30) ? by_draw_buffer : std::nullopt);
  list.disable_first(scissor_test, list.suffix(41, never, "viewport_array"));
  // The depth and stencil tests pass, since argand's framebuffers have no such attachments.
  for (const Enum capability : {cull_face, dither, alpha_to_coverage}) list.disable(capability);
  if (has.has(30, 30)) list.disable(rasterizer_discard);
  if (has.has(30, never, {"GL_EXT_sRGB_write_control"})) list.disable(framebuffer_srgb);
  if (has.has(30, never, {"GL_EXT_clip_cull_distance"})) {
    for (Enum i = name_in(list.integers(max_clip_distances)()[0]); i-- > 0;) list.disable(clip_distance0 + i);
  }
  if (!has.is_es()) {
    for (const Enum capability : {color_logic_op, polygon_smooth}) list.disable(capability);
    fill_polygons(list, has.is_compatibility());
  }
  if (has.is_compatibility()) {
    for (const Enum capability : {alpha_test, polygon_stipple}) list.disable(capability);
    list.add(clamp_fragment_color, "glClampColor", clamp_fragment_color, 0);
  }
  if (const auto suffix = list.suffix(45, never, "clip_control")) {
    list.settings.push_back({[origin = list.integers(clip_origin), depth = list.integers(clip_depth_mode)] {
                               return Value{origin()[0], depth()[0]};
                             },
                             [set = list.function<void(Enum, Enum)>("glClipControl", *suffix)](
                                 const Value& value) { set(name_in(value[0]), name_in(value[1])); },
                             Value{lower_left, minus_one_to_one}});
  }
  return std::move(list.settings);
}

Settings vertex_settings(const Api& gl, const Version& has, Name vertex_array) {
  List list(gl, has);
  list.add(array_buffer_binding, "glBindBuffer", array_buffer);
  if (vertex_array == 0) {
    keep_corner_attribute(list);
  } else {
    list.settings.push_back({list.integers(vertex_array_binding),
                             [bind = list.function<void(Name)>("glBindVertexArray")](const Value& array) {
                               bind(name_in(array[0]));
                             },
                             Value{static_cast<double>(vertex_array)}});
  }
  return std::move(list.settings);
}

Settings unit_settings(const Api& gl, const Version& has, unsigned unit, bool computes) {
  List list(gl, has);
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
  List list(gl, has);
  const auto get = list.function<void(Enum, Enum, int*)>("glGetTexParameteriv");
  const auto bind = [&gl, texture] {
    gl.ActiveTexture(texture0);
    gl.BindTexture(texture_2d, texture);
  };
  const auto add = [&](Enum which, double wanted) {
    list.settings.push_back({[=] {
                               bind();
                               return List::ask([&](int* to) { get(texture_2d, which, to); });
                             },
                             [&gl, bind, which](const Value& value) {
                               bind();
                               gl.TexParameteri(texture_2d, which, name_in(value[0]));
                             },
                             Value{wanted}});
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
