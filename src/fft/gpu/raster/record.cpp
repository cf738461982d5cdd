#include "fft/gpu/raster/record.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"

namespace argand::fft::raster {
namespace {

using device::ElementType;
using device::Slot;

ElementType type_of(Numbers numbers) {
  return numbers == Numbers::complex ? ElementType::c64 : ElementType::f32;
}

bool is_input(const std::shared_ptr<const Texture>& texture) {
  return texture->name.empty() && !texture->drawn;
}

class Recorder {
 public:
  Recorder(const Arguments& arguments, const Formula& result, const device::Limits& limits)
      : limits_(limits), input_(program_.add(arguments.input)), output_(program_.add(arguments.output)) {
    schedule(result, nullptr);
  }

  device::Program finish() && {
    for (Draw& draw : draws_) {
      std::vector<int> inputs;
      for (const auto& source : draw.sources) inputs.push_back(slot_of(*source));
      const int target =
          draw.target == nullptr ? output_ : scratch_[draw.target] = take_scratch(*draw.target);
      for (const auto& source : draw.sources) {
        if (source->drawn && --readers_[source.get()] == 0) idle_.push_back(scratch_[source.get()]);
      }
      for (std::size_t i = 0; i < inputs.size(); ++i)
        draw.kernel.inputs[i].name = program_.slots[inputs[i]].name;
      draw.kernel.outputs[0].name = program_.slots[target].name;
      program_.launches.push_back({std::move(draw.kernel), inputs, {target}});
    }
    return std::move(program_);
  }

 private:
  struct Draw {
    kernel::Kernel kernel;
    std::vector<std::shared_ptr<const Texture>> sources;
    /// Null for the output.
    const Texture* target;
  };

  /// Lists the draw of `formula` after all that it needs.
  void schedule(const Formula& formula, const Texture* target) {
    const Fragment fragment(formula, target != nullptr ? target->storage : program_.slots[output_].storage);
    for (const auto& source : fragment.sources()) {
      if (!can_hold(limits_, source->shape, source->numbers)) {
        fail(ErrorCode::unsupported,
             "the transform needs a work array of shape {}, and {} holds at most {} elements in one array",
             to_string(source->shape), limits_.name, max_elements(limits_, type_of(source->numbers)));
      }
      if (source->drawn && readers_[source.get()]++ == 0) schedule(*source->drawn, source.get());
    }
    draws_.push_back({fragment.kernel(), fragment.sources(), target});
  }

  int slot_of(const Texture& texture) {
    if (texture.drawn) return scratch_.at(&texture);
    if (texture.name.empty()) return input_;
    const auto [known, is_new] = tables_.try_emplace(texture.name);
    if (is_new) {
      known->second =
          program_.add(texture.fill ? Slot::table(texture.name, texture.fill(), *texture.storage)
                                    : Slot{Slot::Role::argument, texture.name, ElementType::c64, {}});
      program_.slots.back().shape = texture.shape;
    }
    return known->second;
  }

  int take_scratch(const Texture& texture) {
    const auto found = std::ranges::find_if(idle_, [&](int place) {
      const Slot& slot = program_.slots[place];
      return slot.type == type_of(texture.numbers) &&
             element_count(slot.shape) == element_count(texture.shape);
    });
    if (found == idle_.end()) {
      return program_.add({Slot::Role::scratch, fmt::format("scratch {}", ++scratch_count_),
                           type_of(texture.numbers), texture.shape});
    }
    const int place = *found;
    idle_.erase(found);
    return place;
  }

  const device::Limits& limits_;
  device::Program program_;
  int input_;
  int output_;
  std::vector<Draw> draws_;
  /// For the result of each draw, the draws that have yet to read it, and its slot.
  std::map<const Texture*, int> readers_;
  std::map<const Texture*, int> scratch_;
  std::map<std::string, int> tables_;
  std::vector<int> idle_;
  int scratch_count_ = 0;
};

}  // namespace

bool can_hold(const device::Limits& limits, const Shape& shape, Numbers numbers) {
  return element_count(shape) <= max_elements(limits, type_of(numbers));
}

Texture texture_of(const Slot& input) {
  return {input.shape, device::is_complex(input.type) ? Numbers::complex : Numbers::real, input.storage};
}

device::Program record(const Arguments& arguments, const Formula& result, const device::Limits& limits) {
  // No draw may read what it writes, so what may be transformed in place must go through scratch.
  const auto& [input, output] = arguments;
  const bool may_be_in_place = input.shape == output.shape && input.type == output.type;
  const bool needs_copy = may_be_in_place && std::ranges::any_of(Fragment(result).sources(), is_input);
  return Recorder(arguments, needs_copy ? draw(result) : result, limits).finish();
}

}  // namespace argand::fft::raster
