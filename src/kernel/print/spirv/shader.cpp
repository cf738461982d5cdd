#include "kernel/print/spirv/shader.hpp"

#include "base/error.hpp"
#include "kernel/print/spirv/arrays.hpp"

namespace argand::kernel::spirv {

Id type_in(Module& module, Type type) {
  if (type == Type::boolean) return module.boolean();
  return type == Type::integer ? module.integer() : module.real(type == Type::real64 ? 64 : 32);
}

namespace {

constexpr Index workgroup_scope = 2;
/// Acquire and release, of the group's shared memory.
constexpr Index barrier_semantics = 0x108;

std::vector<Word> parameter_bits(const Kernel& kernel) {
  std::vector<Word> bits;
  for (const Parameter& parameter : kernel.parameters)
    bits.push_back(parameter.type == Type::integer ? 0 : parameter.type == Type::real ? 32 : 64);
  return bits;
}

class SpirvPrinter {
 public:
  SpirvPrinter(const Kernel& kernel, const SpirvTarget& target)
      : kernel_(kernel), module_(parameter_bits(kernel)), values_(kernel.code.size()) {
    for (std::size_t i = 0; i < kernel.inputs.size(); ++i)
      arrays_.emplace_back(module_, kernel, Space::input, i, target);
    for (std::size_t i = 0; i < kernel.outputs.size(); ++i)
      arrays_.emplace_back(module_, kernel, Space::output, i, target);
    if (kernel.shared.size > 0) arrays_.emplace_back(module_, kernel, Space::shared, 0, target);
  }

  std::string print() && {
    for (std::size_t place = 0; place < values_.size(); ++place)
      values_[place] = printed(kernel_.code[place]);
    return module_.finish(kernel_.groups.threads);
  }

 private:
  struct Typed {
    Id id = 0;
    Type type = Type::none;
    /// Of a pair, whose `type` is then that of its parts.
    Id imag = 0;
  };

  /// A branch or a loop that has not ended. A branch has only the first.
  struct Construct {
    Id after;
    Id header = 0;
    Id counter = 0;
    Id next = 0;
  };

  Id type(Type of) { return type_in(module_, of); }

  Id literal(Type of, double value) {
    if (of == Type::boolean) return module_.truth(value != 0);
    return of == Type::integer ? module_.whole(static_cast<Index>(value))
                               : module_.number(value, of == Type::real64 ? 64 : 32);
  }

  Id converted(const Typed& value, Type to) {
    if (value.type == to) return value.id;
    if (value.type == Type::boolean)
      return module_.value(Code::select, type(to), {value.id, literal(to, 1), literal(to, 0)});
    return module_.value(value.type == Type::integer ? Code::s_to_f
                         : to == Type::integer       ? Code::f_to_s
                                                     : Code::f_convert,
                         type(to), {value.id});
  }

  [[nodiscard]] const DeclaredArray& array_of(const Instruction& access) const {
    if (access.space == Space::shared) return arrays_.back();
    return arrays_[static_cast<std::size_t>(access.immediate) +
                   (access.space == Space::output ? kernel_.inputs.size() : 0)];
  }

  Typed printed(const Instruction& instruction) {
    std::array<Typed, 3> operands;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (instruction.operands[i] >= 0) operands[i] = values_[instruction.operands[i]];
    }
    const auto& [a, b, c] = operands;
    const Type of = instruction.type;
    switch (instruction.op) {
      case Op::constant:
        return {literal(of, instruction.immediate), of};
      case Op::parameter:
        return {module_.parameter(static_cast<std::size_t>(instruction.immediate)), of};
      case Op::thread:
        return {module_.thread(), of};
      case Op::group:
        return {module_.group(), of};
      case Op::apply:
        return {applied(instruction.function, of, operands), of};
      case Op::load:
        return loaded(instruction, a, b);
      case Op::part:
        return {converted({instruction.immediate == 0 ? a.id : a.imag, a.type}, of), of};
      case Op::read:
        return {module_.value(Code::load, type(of), {a.id}), of};
      case Op::variable: {
        const Id variable = module_.variable(StorageClass::function, type(of));
        module_.statement(Code::store, {variable, a.id});
        return {variable, of};
      }
      case Op::assign:
        module_.statement(Code::store, {a.id, b.id});
        break;
      case Op::store: {
        const Type number = kernel_.array_of(instruction).storage->number;
        array_of(instruction).store(a.id, {converted(b, number), c.id != 0 ? converted(c, number) : 0});
        break;
      }
      case Op::loop:
        begin_loop(static_cast<Index>(instruction.immediate));
        break;
      case Op::leave_if:
        leave_if(a.id);
        break;
      case Op::branch:
        open_.push_back({module_.begin_branch(a.id)});
        break;
      case Op::end:
        end_construct();
        break;
      case Op::barrier:
        module_.statement(Code::control_barrier,
                          {module_.whole(workgroup_scope), module_.whole(workgroup_scope),
                           module_.whole(barrier_semantics)});
        break;
      case Op::position:
      case Op::output:
        fail(ErrorCode::invalid_argument, "the kernel '{}' is not a compute kernel", kernel_.name);
    }
    return {};
  }

  Typed loaded(const Instruction& access, const Typed& index, const Typed& condition) {
    const Binding& binding = kernel_.array_of(access);
    const Type number = binding.storage->number;
    const Id before = module_.block();
    const Id after = condition.id != 0 ? module_.begin_branch(condition.id) : 0;
    Parts parts = array_of(access).load(index.id);
    if (const Id within = module_.block(); after != 0) {
      module_.end_branch(after);
      for (Id& part : parts) {
        if (part != 0)
          part = module_.value(Code::phi, type(number), {part, within, literal(number, 0), before});
      }
    }
    if (binding.is_complex) return {parts[0], number, parts[1]};
    return {converted({parts[0], number}, access.type), access.type};
  }

  Id applied(Function function, Type result, const std::array<Typed, 3>& operands) {
    Words ids;
    for (const Typed& operand : operands) {
      if (operand.id != 0) ids.push_back(operand.id);
    }
    const bool is_whole = operands[0].type == Type::integer;
    const auto either = [&](Code whole, Code real) {
      return module_.value(is_whole ? whole : real, type(result), ids);
    };
    const auto only = [&](Code code) { return either(code, code); };
    const auto call = [&](Extended whole, Extended real) {
      return module_.call(is_whole ? whole : real, type(result), ids);
    };
    // clang-format off
    switch (function) {
      case Function::negate:      return either(Code::s_negate, Code::f_negate);
      case Function::add:         return either(Code::i_add, Code::f_add);
      case Function::subtract:    return either(Code::i_sub, Code::f_sub);
      case Function::multiply:    return either(Code::i_mul, Code::f_mul);
      case Function::divide:      return only(Code::f_div);
      case Function::quotient:    return only(Code::u_div);
      case Function::remainder:   return only(Code::u_mod);
      case Function::minimum:     return call(Extended::s_min, Extended::f_min);
      case Function::maximum:     return call(Extended::s_max, Extended::f_max);
      case Function::absolute:    return call(Extended::s_abs, Extended::f_abs);
      case Function::floor:       return call(Extended::floor, Extended::floor);
      case Function::square_root: return call(Extended::sqrt, Extended::sqrt);
      case Function::log2:        return call(Extended::log2, Extended::log2);
      case Function::convert:     return converted(operands[0], result);
      case Function::less:        return either(Code::s_less, Code::f_less);
      case Function::less_equal:  return either(Code::s_less_equal, Code::f_less_equal);
      case Function::either:      return only(Code::logical_or);
      case Function::both:        return only(Code::logical_and);
      case Function::opposite:    return only(Code::logical_not);
      case Function::select:      return only(Code::select);
      case Function::equal:       break;
    }
    // clang-format on
    return operands[0].type == Type::boolean ? only(Code::logical_equal)
                                             : either(Code::i_equal, Code::f_equal);
  }

  void begin_loop(Index trips) {
    const Construct loop{module_.new_id(), module_.new_id(),
                         module_.variable(StorageClass::function, module_.integer()), module_.new_id()};
    const Id body = module_.new_id();
    module_.statement(Code::store, {loop.counter, module_.whole(0)});
    module_.end_branch(loop.header);
    const Id goes_on =
        module_.value(Code::s_less, module_.boolean(),
                      {module_.value(Code::load, module_.integer(), {loop.counter}), module_.whole(trips)});
    module_.statement(Code::loop_merge, {loop.after, loop.next, 0});
    module_.statement(Code::branch_conditional, {goes_on, body, loop.after});
    module_.start_block(body);
    open_.push_back(loop);
  }

  void leave_if(Id condition) {
    auto loop = open_.rbegin();
    while (loop->header == 0) ++loop;
    const Id after = module_.begin_branch(condition);
    module_.statement(Code::branch, {loop->after});
    module_.start_block(after);
  }

  void end_construct() {
    const Construct construct = open_.back();
    open_.pop_back();
    if (construct.header == 0) return module_.end_branch(construct.after);
    module_.end_branch(construct.next);
    module_.statement(
        Code::store,
        {construct.counter,
         module_.with(Code::i_add, module_.value(Code::load, module_.integer(), {construct.counter}), 1)});
    module_.statement(Code::branch, {construct.header});
    module_.start_block(construct.after);
  }

  const Kernel& kernel_;
  Module module_;
  /// The inputs, the outputs, and the shared memory.
  std::vector<DeclaredArray> arrays_;
  std::vector<Typed> values_;
  std::vector<Construct> open_;
};

}  // namespace
}  // namespace argand::kernel::spirv

namespace argand::kernel {

std::string print_spirv(const Kernel& kernel, const SpirvTarget& target) {
  return spirv::SpirvPrinter(kernel, target).print();
}

}  // namespace argand::kernel
