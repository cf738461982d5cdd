#include "kernel/print/statements.hpp"

#include <fmt/core.h>

namespace argand::kernel {
namespace {

/// An instruction that computes a value is named after its place. The others are written where they are used.
class StatementPrinter {
 public:
  StatementPrinter(const Kernel& kernel, const Language& language)
      : kernel_(kernel), language_(language), values_(kernel.code.size()) {}

  [[nodiscard]] std::string print() && {
    for (int place = 0; place < std::ssize(kernel_.code); ++place) print(place);
    return std::move(text_);
  }

 private:
  void print(int place) {
    const Instruction& instruction = kernel_.code[place];
    const Type type = instruction.type;
    std::array<Operand, 3> operands;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (instruction.operands[i] >= 0) operands[i] = values_[instruction.operands[i]];
    }
    const auto& [a, b, c] = operands;
    values_[place] = {fmt::format("v{}", place), type, instruction.immediate};
    std::string& name = values_[place].text;

    switch (instruction.op) {
      case Op::constant:
        name = language_.literal(type, instruction.immediate);
        return;
      case Op::parameter:
        name = fmt::format("parameter{}", static_cast<int>(instruction.immediate));
        return;
      case Op::position:
        name = "position";
        return;
      case Op::thread:
        name = "thread";
        return;
      case Op::group:
        name = "group";
        return;
      case Op::part:
        name = converted({language_.part(a.text, instruction.immediate != 0),
                          kernel_.array_of(kernel_.code[instruction.operands[0]]).storage->number},
                         type);
        return;
      case Op::load:
        return add_line(load(instruction, name, a, b));
      case Op::store:
        return add_line(
            language_.store(address_of(instruction, a), element(kernel_.array_of(instruction), b, c)));
      case Op::apply:
        return add_line(language_.define(type, name, language_.apply(instruction.function, type, operands)));
      case Op::variable:
        return add_line(language_.variable(type, name, a.text));
      case Op::read:
        return add_line(language_.define(type, name, a.text));
      case Op::assign:
        return add_line(language_.assign(a.text, b.text));
      case Op::loop:
        add_line(language_.begin_loop(counter_of(place), static_cast<Index>(instruction.immediate)));
        return endings_.push_back(language_.end_loop(counter_of(place)));
      case Op::leave_if:
        return add_line(language_.leave_if(a.text));
      case Op::branch:
        add_line(language_.begin_branch(a.text));
        return endings_.push_back(language_.end_branch());
      case Op::end:
        return end_block();
      case Op::barrier:
        return add_line(language_.barrier());
      case Op::output:
        return add_line(language_.output(element(kernel_.outputs[0], a, b)));
    }
  }

  void add_line(std::string_view statement) {
    text_.append(2 * (1 + endings_.size()), ' ').append(statement) += '\n';
  }

  void end_block() {
    const std::string ending = std::move(endings_.back());
    endings_.pop_back();
    add_line(ending);
  }

  static std::string counter_of(int loop) { return fmt::format("trip{}", loop); }

  [[nodiscard]] std::string converted(const Operand& value, Type to) const {
    return value.type == to ? value.text : language_.apply(Function::convert, to, {value});
  }

  /// One or two values as an element of the array.
  [[nodiscard]] std::string element(const Binding& array, const Operand& real, const Operand& imag) const {
    const Type number = array.storage->number;
    if (!array.is_complex) return converted(real, number);
    return language_.pair(array.element(), converted(real, number), converted(imag, number));
  }

  [[nodiscard]] Address address_of(const Instruction& access, const Operand& index) const {
    const auto number = static_cast<std::size_t>(access.immediate);
    return {kernel_.array_of(access), access.space, number, array_name(access.space, number), index.text};
  }

  static std::string array_name(Space space, std::size_t number) {
    switch (space) {
      case Space::input:
        return fmt::format("input{}", number);
      case Space::output:
        return fmt::format("output{}", number);
      case Space::shared:
        break;
    }
    return "tile";
  }

  [[nodiscard]] std::string load(const Instruction& access, std::string_view name, const Operand& index,
                                 const Operand& condition) const {
    const Binding& array = kernel_.array_of(access);
    const std::string value =
        converted({language_.load(address_of(access, index)), array.element()}, access.type);
    if (condition.type == Type::none) return language_.define(access.type, name, value);
    const std::string zero = language_.literal(array.is_complex ? array.storage->number : access.type, 0);
    return language_.define_if(access.type, name, condition.text, value,
                               array.is_complex ? language_.pair(access.type, zero, zero) : zero);
  }

  const Kernel& kernel_;
  const Language& language_;
  /// What stands for each instruction where it is used.
  std::vector<Operand> values_;
  /// The last lines of the loops and branches that have not ended.
  std::vector<std::string> endings_;
  std::string text_;
};

std::string with_point(const std::string& number) {
  return number.find_first_of(".e") == std::string::npos ? number + ".0" : number;
}

}  // namespace

std::string print_statements(const Kernel& kernel, const Language& language) {
  return StatementPrinter(kernel, language).print();
}

std::string digits(float value) { return with_point(fmt::format("{:.9g}", value)); }
std::string digits(double value) { return with_point(fmt::format("{:.17g}", value)); }

}  // namespace argand::kernel
