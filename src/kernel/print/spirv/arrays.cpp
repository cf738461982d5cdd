#include "kernel/print/spirv/arrays.hpp"

#include "base/error.hpp"

namespace argand::kernel::spirv {
namespace {

constexpr Word buffer_dimension = 5;
constexpr Index device_scope = 1, relaxed = 0;

Id chosen(Module& module, Id a, Index bound, Id if_less, Id otherwise) {
  return module.value(
      Code::select, module.integer(),
      {module.value(Code::s_less, module.boolean(), {a, module.whole(bound)}), if_less, otherwise});
}

/// These two round as base/halves.hpp does. The rounding of the instruction for f16 is the driver's choice.
Id f16_bits(Module& module, Id value) {
  const Id word = module.integer();
  const Id real = module.real();
  const Id bits = module.value(Code::bitcast, word, {value});
  const Id size = module.with(Code::bitwise_and, bits, 0x7fffffff);
  const Id small =
      module.call(Extended::f_min, real, {module.value(Code::bitcast, real, {size}), module.number(1)});
  const Id units = module.call(Extended::round_even, real,
                               {module.value(Code::f_mul, real, {small, module.number(0x1p24)})});
  const Id odd = module.with(Code::bitwise_and, module.with(Code::shift_right, size, 13), 1);
  const Id normal = module.with(
      Code::shift_right,
      module.value(Code::i_add, word, {module.with(Code::i_add, size, 0xfff - 0x38000000), odd}), 13);
  const Id beyond = chosen(module, size, 0x7f800001, module.whole(0x7c00), module.whole(0x7e00));
  const Id rounded = chosen(module, size, 0x38800000, module.value(Code::f_to_u, word, {units}),
                            chosen(module, size, 0x47800000, normal, beyond));
  return module.value(
      Code::bitwise_or, word,
      {rounded, module.with(Code::bitwise_and, module.with(Code::shift_right, bits, 16), 0x8000)});
}

Id bf16_bits(Module& module, Id value) {
  const Id bits = module.value(Code::bitcast, module.integer(), {value});
  const Id odd = module.with(Code::bitwise_and, module.with(Code::shift_right, bits, 16), 1);
  const Id rounded = module.with(
      Code::shift_right,
      module.value(Code::i_add, module.integer(), {module.with(Code::i_add, bits, 0x7fff), odd}), 16);
  return chosen(module, module.with(Code::bitwise_and, bits, 0x7fffffff), 0x7f800001, rounded,
                module.whole(0x7fc0));
}

/// The number in the lowest bits of a word.
Id widened(Module& module, const StorageType& storage, Id word) {
  const Id real = module.real();
  if (&storage == &bf16_storage)
    return module.value(Code::bitcast, real, {module.with(Code::shift_left, word, 16)});
  if (&storage == &f16_storage)
    return module.value(Code::composite_extract, real,
                        {module.call(Extended::unpack_halves, module.vector(real, 2), {word}), 0});
  const Id field = module.value(&storage == &i16_storage ? Code::s_extract : Code::u_extract,
                                module.integer(), {word, module.whole(0), module.whole(8 * storage.bytes)});
  return module.value(Code::s_to_f, real, {field});
}

}  // namespace

DeclaredArray::DeclaredArray(Module& module, const Kernel& kernel, Space space, std::size_t number,
                             const SpirvTarget& target)
    : module_(module),
      binding_(kernel.array_of({.immediate = static_cast<double>(number), .space = space})),
      space_(space),
      number_(type_in(module, binding_.storage->number)) {
  const StorageType* storage = binding_.storage;
  const bool is_half = storage == &f16_storage || storage == &bf16_storage;
  const auto point = static_cast<Word>(number + (space == Space::output ? kernel.inputs.size() : 0));
  if (space == Space::input && target.access_of(kernel, number) != Access::storage_buffer) {
    form_ = Form::texels;
    const ImageFormat format = binding_.is_table     ? ImageFormat::unknown
                               : binding_.is_complex ? ImageFormat::rg32f
                                                     : ImageFormat::r32f;
    module.require(binding_.is_table ? Capability::sampled_buffer : Capability::image_buffer);
    if (format == ImageFormat::rg32f) module.require(Capability::extended_formats);
    array_ = module.image(
        point, module.type(Code::type_image, {number_, buffer_dimension, 0, 0, 0, binding_.is_table ? 1U : 2U,
                                              static_cast<Word>(format)}));
    return;
  }
  auto bytes = static_cast<Word>(binding_.element_bytes());
  if (storage->bytes >= 4) {
    if (target.has_long_words && storage == &f32_storage && binding_.is_complex) form_ = Form::long_words;
    unit_ =
        form_ == Form::long_words ? module.integer(64) : module.vector(number_, binding_.is_complex ? 2 : 1);
  } else if (is_half || storage == &i16_storage || storage == &u8_storage) {
    form_ = target.has_short_words && space == Space::output && bytes == 2 ? Form::short_words : Form::words;
    bytes = form_ == Form::words ? 4 : 2;
    unit_ = module.integer(8 * bytes);
  } else {
    fail(ErrorCode::unsupported, "SPIR-V has no load for the numbers of '{}'", binding_.name);
  }
  array_ = space == Space::shared
               ? module.variable(StorageClass::workgroup,
                                 module.type(Code::type_array, {unit_, module.whole(binding_.size)}))
               : module.buffer(point, unit_, bytes, space == Space::output, binding_.is_table);
}

Id DeclaredArray::pointer(Id index) const {
  if (space_ == Space::shared) return module_.pointer(StorageClass::workgroup, unit_, {array_, index});
  return module_.pointer(StorageClass::storage_buffer, unit_, {array_, module_.whole(0), index});
}

Parts DeclaredArray::taken_apart(Id element) const {
  const auto part = [&](Word which) {
    return module_.value(Code::composite_extract, number_, {element, which});
  };
  return {part(0), binding_.is_complex ? part(1) : 0};
}

Parts DeclaredArray::load(Id index) const {
  if (form_ == Form::words || form_ == Form::short_words) return load_narrow(index);
  if (form_ == Form::texels)
    return taken_apart(module_.value(binding_.is_table ? Code::image_fetch : Code::image_read,
                                     module_.vector(number_, 4), {array_, index}));
  const Id unit = module_.value(Code::load, unit_, {pointer(index)});
  if (!binding_.is_complex) return {unit};
  return taken_apart(
      form_ == Form::long_words ? module_.value(Code::bitcast, module_.vector(number_, 2), {unit}) : unit);
}

void DeclaredArray::store(Id index, const Parts& parts) const {
  if (form_ == Form::words || form_ == Form::short_words) return store_narrow(index, parts);
  Id unit = binding_.is_complex
                ? module_.value(Code::composite_construct, module_.vector(number_, 2), {parts[0], parts[1]})
                : parts[0];
  if (form_ == Form::long_words) unit = module_.value(Code::bitcast, unit_, {unit});
  module_.statement(Code::store, {pointer(index), unit});
}

Parts DeclaredArray::load_narrow(Id index) const {
  const Id word = module_.integer();
  const Index in_a_word = form_ == Form::words ? 4 / binding_.element_bytes() : 1;
  Id bits = module_.value(Code::load, unit_, {pointer(module_.with(Code::u_div, index, in_a_word))});
  if (form_ == Form::short_words) bits = module_.value(Code::u_convert, word, {bits});
  const Id shift =
      module_.with(Code::i_mul, module_.with(Code::u_mod, index, in_a_word), 8 * binding_.element_bytes());
  bits = module_.value(Code::shift_right, word, {bits, shift});
  const StorageType& storage = *binding_.storage;
  return {widened(module_, storage, bits),
          binding_.is_complex
              ? widened(module_, storage, module_.with(Code::shift_right, bits, 8 * storage.bytes))
              : 0};
}

void DeclaredArray::store_narrow(Id index, const Parts& parts) const {
  const Id word = module_.integer();
  const auto rounded = binding_.storage == &f16_storage ? f16_bits : bf16_bits;
  const Id first = rounded(module_, parts[0]);
  if (form_ == Form::short_words)
    return module_.statement(Code::store, {pointer(index), module_.value(Code::u_convert, unit_, {first})});
  if (binding_.is_complex) {
    const Id second = module_.with(Code::shift_left, rounded(module_, parts[1]), 16);
    return module_.statement(Code::store,
                             {pointer(index), module_.value(Code::bitwise_or, word, {first, second})});
  }
  // Another thread may have the other half of the word.
  const Id shift = module_.with(Code::i_mul, module_.with(Code::u_mod, index, 2), 16);
  const Id place = pointer(module_.with(Code::u_div, index, 2));
  const auto change = [&](Code code, Id operand) {
    module_.value(code, word, {place, module_.whole(device_scope), module_.whole(relaxed), operand});
  };
  change(Code::atomic_and, module_.value(Code::shift_right, word, {module_.whole(0xffff0000), shift}));
  change(Code::atomic_or, module_.value(Code::shift_left, word, {first, shift}));
}

}  // namespace argand::kernel::spirv
