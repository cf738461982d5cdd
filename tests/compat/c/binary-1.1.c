/* The binary interface of version 1.1 on 64-bit systems: numbers, layouts and functions. */
#include <argand.h>
#include <stdio.h>

static int failures = 0;

static void check(int holds, const char* what) {
  if (!holds) fprintf(stderr, "changed: %s\n", what);
  failures += !holds;
}

#define NUMBER(name, value) check((name) == (value), #name)
#define FIELD(type, name, offset, size) \
  check(offsetof(type, name) == (offset) && sizeof((type*)0)->name == (size), #type "." #name)
/* The initializer does not compile if the type differs. */
#define FUNCTION(result, name, parameters)    \
  do {                                        \
    result(*volatile same) parameters = name; \
    check(same != NULL, #name);               \
  } while (0)

static void numbers(void) {
  NUMBER(ARGAND_OK, 0);
  NUMBER(ARGAND_INVALID_ARGUMENT, 1);
  NUMBER(ARGAND_UNSUPPORTED, 2);
  NUMBER(ARGAND_DEVICE_UNAVAILABLE, 3);
  NUMBER(ARGAND_DEVICE_FAILURE, 4);
  NUMBER(ARGAND_OUT_OF_MEMORY, 5);
  NUMBER(ARGAND_CANCELLED, 8);
  NUMBER(ARGAND_OTHER_ERROR, -1);
  NUMBER(ARGAND_F32, 1);
  NUMBER(ARGAND_F64, 2);
  NUMBER(ARGAND_F16, 3);
  NUMBER(ARGAND_BF16, 4);
  NUMBER(ARGAND_I16, 5);
  NUMBER(ARGAND_U8, 6);
  NUMBER(ARGAND_COMPLEX, 256);
  NUMBER(ARGAND_KIND_COMPLEX, 0);
  NUMBER(ARGAND_KIND_REAL, 1);
  NUMBER(ARGAND_KIND_DCT1, 2);
  NUMBER(ARGAND_KIND_DCT2, 3);
  NUMBER(ARGAND_KIND_DCT3, 4);
  NUMBER(ARGAND_KIND_DCT4, 5);
  NUMBER(ARGAND_KIND_DST1, 6);
  NUMBER(ARGAND_KIND_DST2, 7);
  NUMBER(ARGAND_KIND_DST3, 8);
  NUMBER(ARGAND_KIND_DST4, 9);
  NUMBER(ARGAND_NORM_BACKWARD, 0);
  NUMBER(ARGAND_NORM_ORTHO, 1);
  NUMBER(ARGAND_NORM_FORWARD, 2);
  NUMBER(ARGAND_EFFORT_ESTIMATE, 0);
  NUMBER(ARGAND_EFFORT_MEASURE, 1);
  NUMBER(ARGAND_MEASURE_VALUE, 0);
  NUMBER(ARGAND_MEASURE_POWER, 1);
  NUMBER(ARGAND_MEASURE_MAGNITUDE, 2);
  NUMBER(ARGAND_MEASURE_DECIBELS, 3);
  NUMBER(ARGAND_MODE_FULL, 0);
  NUMBER(ARGAND_MODE_SAME, 1);
  NUMBER(ARGAND_MODE_VALID, 2);
  NUMBER(ARGAND_MODE_CIRCULAR, 3);
  NUMBER(ARGAND_SHADING_FLAT, 0);
  NUMBER(ARGAND_SHADING_DISTANCE, 1);
  NUMBER(ARGAND_SHADING_SLOPE, 2);
}

static void layouts(void) {
  FIELD(argand_device_options, struct_size, 0, 8);
  FIELD(argand_device_options, threads, 8, 8);
  FIELD(argand_transform_options, struct_size, 0, 8);
  FIELD(argand_transform_options, rank, 8, 8);
  FIELD(argand_transform_options, shape, 16, 8);
  FIELD(argand_transform_options, axis_count, 24, 8);
  FIELD(argand_transform_options, axes, 32, 8);
  FIELD(argand_transform_options, input_strides, 40, 8);
  FIELD(argand_transform_options, output_strides, 48, 8);
  FIELD(argand_transform_options, precision, 56, 4);
  FIELD(argand_transform_options, kind, 60, 4);
  FIELD(argand_transform_options, is_inverse, 64, 4);
  FIELD(argand_transform_options, norm, 68, 4);
  FIELD(argand_transform_options, effort, 72, 4);
  FIELD(argand_view, struct_size, 0, 8);
  FIELD(argand_view, data, 8, 8);
  FIELD(argand_view, rank, 16, 8);
  FIELD(argand_view, shape, 24, 8);
  FIELD(argand_view, strides, 32, 8);
  FIELD(argand_view, type, 40, 4);
  FIELD(argand_steps, struct_size, 0, 8);
  FIELD(argand_steps, input_rank, 8, 8);
  FIELD(argand_steps, input_shape, 16, 8);
  FIELD(argand_steps, frame_strides, 24, 8);
  FIELD(argand_steps, frames, 32, 8);
  FIELD(argand_steps, input_factor, 40, 8);
  FIELD(argand_steps, output_factor, 48, 8);
  FIELD(argand_steps, crop_first, 56, 8);
  FIELD(argand_steps, crop_shape, 64, 8);
  FIELD(argand_steps, input_type, 72, 4);
  FIELD(argand_steps, output_type, 76, 4);
  FIELD(argand_steps, shift, 80, 4);
  FIELD(argand_steps, measure, 84, 4);
  FIELD(argand_convolution_options, struct_size, 0, 8);
  FIELD(argand_convolution_options, rank, 8, 8);
  FIELD(argand_convolution_options, shape, 16, 8);
  FIELD(argand_convolution_options, axis_count, 24, 8);
  FIELD(argand_convolution_options, axes, 32, 8);
  FIELD(argand_convolution_options, input_strides, 40, 8);
  FIELD(argand_convolution_options, output_strides, 48, 8);
  FIELD(argand_convolution_options, mode, 56, 4);
  FIELD(argand_convolution_options, is_correlation, 60, 4);
  FIELD(argand_pack_options, struct_size, 0, 8);
  FIELD(argand_pack_options, format, 8, 8);
  FIELD(argand_pack_options, lowest, 16, 8);
  FIELD(argand_pack_options, highest, 24, 8);
  FIELD(argand_pack_options, precision, 32, 4);
  FIELD(argand_pack_options, clamp, 36, 4);
  FIELD(argand_scene, struct_size, 0, 8);
  FIELD(argand_scene, width, 8, 8);
  FIELD(argand_scene, height, 16, 8);
  FIELD(argand_scene, constant, 24, 8);
  FIELD(argand_scene, center, 32, 8);
  FIELD(argand_scene, radius, 40, 8);
  FIELD(argand_scene, iterations, 48, 8);
  FIELD(argand_scene, escape_radius, 56, 8);
  FIELD(argand_scene, power, 64, 8);
  FIELD(argand_scene, progress, 72, 8);
  FIELD(argand_scene, user, 80, 8);
  FIELD(argand_color_options, struct_size, 0, 8);
  FIELD(argand_color_options, palette, 8, 8);
  FIELD(argand_color_options, density, 16, 8);
  FIELD(argand_color_options, offset, 24, 8);
  FIELD(argand_color_options, shading, 32, 4);
  FIELD(argand_color_options, supersample, 36, 4);
}

static void functions(void) {
  FUNCTION(const char*, argand_last_error, (void));
  FUNCTION(const char*, argand_version, (void));
  FUNCTION(argand_status, argand_device_open, (const char*, const argand_device_options*, argand_device**));
  FUNCTION(void, argand_device_destroy, (argand_device*));
  FUNCTION(const char*, argand_device_name, (const argand_device*));
  FUNCTION(const char*, argand_device_description, (const argand_device*));
  FUNCTION(argand_status, argand_list_devices, (argand_device_visitor*, void*));
  FUNCTION(argand_status, argand_array_create,
           (const argand_device*, argand_type, int64_t, const int64_t*, argand_array**));
  FUNCTION(void, argand_array_destroy, (argand_array*));
  FUNCTION(argand_status, argand_array_write, (argand_array*, const void*, const int64_t*));
  FUNCTION(argand_status, argand_array_read, (const argand_array*, void*, const int64_t*));
  FUNCTION(argand_status, argand_plan_transform,
           (const argand_device*, const argand_transform_options*, argand_plan**));
  FUNCTION(argand_status, argand_plan_fused,
           (const argand_device*, const argand_transform_options*, const argand_steps*, argand_plan**));
  FUNCTION(argand_status, argand_plan_convolution,
           (const argand_device*, const argand_convolution_options*, const argand_view*, argand_plan**));
  FUNCTION(argand_status, argand_plan_set_kernel, (argand_plan*, const argand_view*));
  FUNCTION(void, argand_plan_destroy, (argand_plan*));
  FUNCTION(argand_status, argand_execute, (const argand_plan*, const void*, void*));
  FUNCTION(argand_status, argand_execute_arrays, (const argand_plan*, const argand_array*, argand_array*));
  FUNCTION(const int64_t*, argand_plan_input_shape, (const argand_plan*, int64_t*));
  FUNCTION(const int64_t*, argand_plan_output_shape, (const argand_plan*, int64_t*));
  FUNCTION(const char*, argand_plan_description, (const argand_plan*));
  FUNCTION(argand_status, argand_next_fast_size, (int64_t, int32_t, int64_t*));
  FUNCTION(argand_status, argand_pack, (const argand_pack_options*, int64_t, const void*, uint8_t*));
  FUNCTION(argand_status, argand_unpack, (const argand_pack_options*, int64_t, const uint8_t*, void*));
  FUNCTION(argand_status, argand_render,
           (const argand_device*, const argand_scene*, const argand_color_options*, uint8_t*));
  FUNCTION(argand_status, argand_render_counts,
           (const argand_device*, const argand_scene*, int32_t*, float*));
}

/* Structs of the sizes that they had then are still taken. */
static void calls(void) {
  const int64_t one = 1;
  const float two = 2;
  uint8_t bytes[4];
  float result = 0;
  const argand_device_options threads = {.struct_size = 16, .threads = 1};
  const argand_transform_options transform = {.struct_size = 80, .rank = 1, .shape = &one, .kind = 3};
  const argand_view view = {.struct_size = 48, .data = &two, .rank = 1, .shape = &one, .type = 1};
  const argand_steps steps = {.struct_size = 88, .input_factor = &view, .input_type = 1, .output_type = 1};
  const argand_convolution_options convolution = {.struct_size = 64, .rank = 1, .shape = &one};
  const argand_pack_options pack = {.struct_size = 40, .format = "ieee32"};
  const argand_scene scene = {.struct_size = 88, .width = 1, .height = 1, .iterations = 9};
  const argand_color_options colors = {.struct_size = 40};
  argand_device* device = NULL;
  argand_plan* plan = NULL;

  check(argand_device_open("cpu", &threads, &device) == 0, "opening");
  check(argand_plan_fused(device, &transform, &steps, &plan) == 0 &&
            argand_execute(plan, &two, &result) == 0 && result == 8,
        "steps");
  argand_plan_destroy(plan);
  check(argand_plan_convolution(device, &convolution, &view, &plan) == 0 &&
            argand_execute(plan, &two, &result) == 0 && result == 4,
        "convolution");
  argand_plan_destroy(plan);
  check(argand_pack(&pack, 1, &two, bytes) == 0 && bytes[3] == 0x40, "packing");
  check(argand_render(device, &scene, &colors, bytes) == 0, "rendering");
  argand_device_destroy(device);
}

int main(void) {
  numbers();
  layouts();
  functions();
  calls();
  return failures != 0;
}
