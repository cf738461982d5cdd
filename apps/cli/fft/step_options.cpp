#include "cli/fft/step_options.hpp"

#include "argand/signal.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/shell/precision.hpp"

namespace argand::cli {
namespace {

constexpr Option<WholeNumbers> unpadded_option{
    {"--input-shape", "N,M", "Fused: the input, which is padded with zeros"}};
constexpr Option<Choice<device::ElementType>> input_type_option{
    {"--input-type", "{choices}", "Fused: the input's numbers"}, {fft::narrow_number_names}};
constexpr Option<Choice<device::ElementType>> output_type_option{
    {"--output-type", "{choices}", "Fused: the output's numbers"},
    {std::span(fft::narrow_number_names).first(2)}};
constexpr Option<Text> fused_window_option{
    {"--window", "NAME", "Fused: a window along the input's last axis"}};
constexpr Flag fused_shift_option{"--shift", "Fused: move frequency 0 to the middle"};
constexpr Option<Choice<fft::Measure>> measure_option{
    {"--measure", "{choices}", "Fused: what is stored of each result"}, {fft::measure_names}};

}  // namespace

Parameters step_parameters() {
  return {unpadded_option,    input_type_option, fused_window_option,
          fused_shift_option, measure_option,    output_type_option};
}

exported::Order order_for_shape(const Arguments& arguments, const Shape& shape) {
  const Request request = request_for_shape(arguments, shape);
  exported::Order order{.options = {request.options, request.inverse},
                        .precision = arguments[own_precision_option],
                        .input_number = arguments[input_type_option],
                        .output_number = arguments[output_type_option]};
  order.options.before.shape = arguments[unpadded_option].value_or(Shape());
  order.options.after = {.shift = arguments[fused_shift_option],
                         .measure = arguments[measure_option].value_or(fft::Measure::value)};
  if (const auto name = arguments[fused_window_option]) {
    const Shape input =
        order.options.before.shape.empty() ? request.input_shape() : order.options.before.shape;
    const std::vector<double> window = signal::window(*name, input.back());
    order.factor_before = {{input.back()}, false, {window.begin(), window.end()}};
  }
  return order;
}

exported::Job job_for(const exported::Order& order) try {
  return exported::Job(order);
} catch (const Error& error) {
  if (error.code() != ErrorCode::invalid_argument) throw;
  wrong_usage("{}", error.what());
}

}  // namespace argand::cli
