#include "kernel/print/spirv/module.hpp"

#include <bit>

namespace argand::kernel::spirv {
namespace {

constexpr Word magic = 0x07230203, version_1_3 = 0x00010300;
constexpr Word logical_addressing = 0, glsl_memory_model = 1, compute_model = 5, local_size_mode = 17;
constexpr Word workgroup_id = 26, local_invocation_id = 27;

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// With its closing zero, the first letter in the lowest byte.
Words text_in_words(std::string_view text) {
  Words words(text.size() / 4 + 1);
  for (std::size_t i = 0; i < text.size(); ++i) words[i / 4] |= static_cast<Word>(text[i]) << i % 4 * 8;
  return words;
}

}  // namespace

Module::Module(const std::vector<Word>& parameter_bits) : thread_(first_component(local_invocation_id)) {
  Words members{integer()};
  for (const Word bits : parameter_bits) members.push_back(bits == 0 ? integer() : real(bits));
  const Id block = type(Code::type_struct, members);
  decorate(block, Decoration::block);
  const Id constants = variable(StorageClass::push_constant, block);
  for (Word member = 0; member < members.size(); ++member) {
    append(decorations_, Code::member_decorate,
           {block, member, static_cast<Word>(Decoration::offset), member * push_constant_bytes});
    parameters_.push_back(
        value(Code::load, members[member],
              {pointer(StorageClass::push_constant, members[member], {constants, whole(member)})}));
  }
  group_ = value(Code::i_add, integer(), {first_component(workgroup_id), parameters_.front()});
  parameters_.erase(parameters_.begin());
}

Id Module::first_component(Word built_in) {
  const Id three = vector(integer(), 3);
  const Id input = variable(StorageClass::input, three);
  decorate(input, Decoration::built_in, {built_in});
  interface_.push_back(input);
  return value(Code::composite_extract, integer(), {value(Code::load, three, {input}), 0});
}

void Module::append(Words& section, Code code, const Words& operands) {
  section.push_back(static_cast<Word>(operands.size() + 1) << 16 | static_cast<Word>(code));
  section.insert(section.end(), operands.begin(), operands.end());
}

Id Module::declare_once(Code code, Words operands, std::size_t place_of_result) {
  const auto [known, is_new] = declared_.try_emplace({code, operands});
  if (!is_new) return known->second;
  operands.insert(operands.begin() + static_cast<Index>(place_of_result), known->second = new_id());
  append(declarations_, code, operands);
  return known->second;
}

Id Module::type(Code code, const Words& operands) { return declare_once(code, operands, 0); }
Id Module::constant(Code code, Id of, const Words& words) {
  return declare_once(code, joined({of}, words), 1);
}

Id Module::integer(Word bits) {
  if (bits != 32) require(bits == 64 ? Capability::int64 : Capability::storage_16_bit);
  return type(Code::type_int, {bits, 0});
}

Id Module::real(Word bits) {
  if (bits == 64) require(Capability::float64);
  return type(Code::type_float, {bits});
}

Id Module::number(double value, Word bits) {
  if (bits == 32) return constant(Code::constant, real(), {std::bit_cast<Word>(static_cast<float>(value))});
  const auto wide = std::bit_cast<std::uint64_t>(value);
  return constant(Code::constant, real(64), {static_cast<Word>(wide), static_cast<Word>(wide >> 32)});
}

void Module::decorate(Id target, Decoration decoration, const Words& operands) {
  append(decorations_, Code::decorate, joined({target, static_cast<Word>(decoration)}, operands));
}

Id Module::variable(StorageClass storage, Id of) {
  const Id pointer_type = type(Code::type_pointer, {static_cast<Word>(storage), of});
  const Id result = new_id();
  append(storage == StorageClass::function ? locals_ : declarations_, Code::variable,
         {pointer_type, result, static_cast<Word>(storage)});
  return result;
}

Id Module::buffer(Word binding, Id element, Word element_bytes, bool is_written, bool is_alone) {
  const Id array = type(Code::type_runtime_array, {element});
  const Id block = type(Code::type_struct, {array});
  if (laid_out_.insert(block).second) {
    decorate(array, Decoration::array_stride, {element_bytes});
    decorate(block, Decoration::block);
    append(decorations_, Code::member_decorate, {block, 0, static_cast<Word>(Decoration::offset), 0});
  }
  const Id result = variable(StorageClass::storage_buffer, block);
  decorate(result, Decoration::descriptor_set, {0});
  decorate(result, Decoration::binding, {binding});
  decorate(result, is_alone ? Decoration::is_restricted : Decoration::aliased);
  if (!is_written) decorate(result, Decoration::non_writable);
  return result;
}

Id Module::image(Word binding, Id image_type) {
  const Id result = variable(StorageClass::uniform_constant, image_type);
  decorate(result, Decoration::descriptor_set, {0});
  decorate(result, Decoration::binding, {binding});
  return value(Code::load, image_type, {result});
}

Id Module::value(Code code, Id of, const Words& operands) {
  const Id result = new_id();
  append(code_, code, joined({of, result}, operands));
  return result;
}

Id Module::call(Extended function, Id of, const Words& operands) {
  return value(Code::ext_inst, of, joined({library_, static_cast<Word>(function)}, operands));
}

Id Module::pointer(StorageClass storage, Id to, const Words& chain) {
  return value(Code::access_chain, type(Code::type_pointer, {static_cast<Word>(storage), to}), chain);
}

void Module::start_block(Id label) { statement(Code::label, {block_ = label}); }

Id Module::begin_branch(Id condition) {
  const Id body = new_id();
  const Id after = new_id();
  statement(Code::selection_merge, {after, 0});
  statement(Code::branch_conditional, {condition, body, after});
  start_block(body);
  return after;
}

void Module::end_branch(Id label) {
  statement(Code::branch, {label});
  start_block(label);
}

std::string Module::finish(Index threads) {
  const Id nothing = type(Code::type_void);
  const Id signature = type(Code::type_function, {nothing});
  const Id main = new_id();
  Words all{magic, version_1_3, 0, next_, 0};
  for (const Capability capability : capabilities_)
    append(all, Code::capability, {static_cast<Word>(capability)});
  append(all, Code::ext_inst_import, joined({library_}, text_in_words("GLSL.std.450")));
  append(all, Code::memory_model, {logical_addressing, glsl_memory_model});
  append(all, Code::entry_point, joined(joined({compute_model, main}, text_in_words("main")), interface_));
  append(all, Code::execution_mode, {main, local_size_mode, static_cast<Word>(threads), 1, 1});
  all = joined(joined(std::move(all), decorations_), declarations_);
  append(all, Code::function, {nothing, main, 0, signature});
  append(all, Code::label, {first_block_});
  all = joined(joined(std::move(all), locals_), code_);
  append(all, Code::return_void, {});
  append(all, Code::function_end, {});
  return {reinterpret_cast<const char*>(all.data()), all.size() * sizeof(Word)};
}

}  // namespace argand::kernel::spirv
