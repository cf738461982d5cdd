// A SPIR-V 1.3 module with one compute shader, as it is assembled. The numbers are those of the
// specification.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/integer.hpp"

namespace argand::kernel::spirv {

using Word = std::uint32_t;
using Words = std::vector<Word>;
/// The number of a result.
using Id = Word;

// clang-format off
enum class Code : Word {
  ext_inst_import = 11, ext_inst = 12, memory_model = 14, entry_point = 15, execution_mode = 16, capability = 17,
  type_void = 19, type_bool = 20, type_int = 21, type_float = 22, type_vector = 23, type_image = 25, type_array = 28,
  type_runtime_array = 29, type_struct = 30, type_pointer = 32, type_function = 33,
  constant_true = 41, constant_false = 42, constant = 43, function = 54, function_end = 56,
  variable = 59, load = 61, store = 62, access_chain = 65, decorate = 71, member_decorate = 72,
  composite_construct = 80, composite_extract = 81, image_fetch = 95, image_read = 98, image_write = 99,
  f_to_u = 109, f_to_s = 110, s_to_f = 111, u_convert = 113, f_convert = 115, bitcast = 124,
  s_negate = 126, f_negate = 127, i_add = 128, f_add = 129, i_sub = 130, f_sub = 131, i_mul = 132, f_mul = 133,
  u_div = 134, f_div = 136, u_mod = 137,
  logical_equal = 164, logical_or = 166, logical_and = 167, logical_not = 168, select = 169,
  i_equal = 170, s_less = 177, s_less_equal = 179, f_equal = 180, f_less = 184, f_less_equal = 188,
  shift_right = 194, shift_left = 196, bitwise_or = 197, bitwise_and = 199, s_extract = 202, u_extract = 203,
  control_barrier = 224, atomic_and = 240, atomic_or = 241,
  phi = 245, loop_merge = 246, selection_merge = 247, label = 248, branch = 249, branch_conditional = 250,
  return_void = 253,
};

/// Of the instruction set GLSL.std.450.
enum class Extended : Word {
  round_even = 2, f_abs = 4, s_abs = 5, floor = 8, log2 = 30, sqrt = 31, f_min = 37, s_min = 39, f_max = 40,
  s_max = 42, unpack_halves = 62,
};

enum class Capability : Word {
  shader = 1, float64 = 10, int64 = 11, sampled_buffer = 46, image_buffer = 47, extended_formats = 49,
  storage_16_bit = 4433,
};

enum class Decoration : Word {
  block = 2, array_stride = 6, built_in = 11, is_restricted = 19, aliased = 20, non_writable = 24, binding = 33,
  descriptor_set = 34, offset = 35,
};

enum class StorageClass : Word {
  uniform_constant = 0, input = 1, workgroup = 4, function = 7, push_constant = 9, storage_buffer = 12,
};

enum class ImageFormat : Word { unknown = 0, rgba32f = 1, rgba16f = 2, r32f = 3, rg32f = 6, rg16f = 7, r16f = 9 };
// clang-format on

/// Push constants lie this far apart. The first is added to the group's number, and the parameters follow.
inline constexpr Word push_constant_bytes = 8;

class Module {
 public:
  /// `parameters` are the bits of each: 32 or 64 for a float, and 0 for an integer.
  explicit Module(const std::vector<Word>& parameter_bits = {});

  // Types and constants are declared once each. Integers have no sign; the instructions do.

  Id boolean() { return type(Code::type_bool); }
  Id integer(Word bits = 32);
  Id real(Word bits = 32);
  Id vector(Id of, Word count) { return count == 1 ? of : type(Code::type_vector, {of, count}); }
  Id type(Code code, const Words& operands = {});

  Id truth(bool value) { return constant(value ? Code::constant_true : Code::constant_false, boolean(), {}); }
  Id whole(Index value) { return constant(Code::constant, integer(), {static_cast<Word>(value)}); }
  Id number(double value, Word bits = 32);

  void require(Capability capability) { capabilities_.insert(capability); }

  /// The descriptor with that binding: a storage buffer of such elements, or a value of an image type.
  Id buffer(Word binding, Id element, Word element_bytes, bool is_written, bool is_alone);
  Id image(Word binding, Id image_type);
  void decorate(Id target, Decoration decoration, const Words& operands = {});
  Id variable(StorageClass storage, Id of);

  [[nodiscard]] Id thread() const { return thread_; }
  [[nodiscard]] Id group() const { return group_; }
  [[nodiscard]] Id parameter(std::size_t number) const { return parameters_[number]; }

  // The shader's code.

  Id value(Code code, Id of, const Words& operands);
  Id call(Extended function, Id of, const Words& operands);
  void statement(Code code, const Words& operands) { append(code_, code, operands); }
  Id pointer(StorageClass storage, Id to, const Words& chain);
  /// An integer operation with a constant.
  Id with(Code code, Id a, Index b) { return value(code, integer(), {a, whole(b)}); }

  Id new_id() { return next_++; }
  void start_block(Id label);
  [[nodiscard]] Id block() const { return block_; }
  /// Starts what runs if the condition holds, and returns the label for `end_branch`.
  Id begin_branch(Id condition);
  void end_branch(Id label);

  /// The bytes of the module.
  [[nodiscard]] std::string finish(Index threads);

 private:
  static void append(Words& section, Code code, const Words& operands);
  Id constant(Code code, Id of, const Words& words);
  Id declare_once(Code code, Words operands, std::size_t place_of_result);
  Id first_component(Word built_in);

  Id next_ = 1;
  Id library_ = new_id();
  Id block_ = new_id();
  Id first_block_ = block_;
  std::set<Capability> capabilities_{Capability::shader};
  std::map<std::pair<Code, Words>, Id> declared_;
  std::set<Id> laid_out_;
  Words interface_;
  Words decorations_;
  Words declarations_;
  Words locals_;
  Words code_;
  Id thread_;
  Id group_;
  std::vector<Id> parameters_;
};

}  // namespace argand::kernel::spirv
