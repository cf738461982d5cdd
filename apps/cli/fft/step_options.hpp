// The options for fused steps, which `plan` and `export` share.
#pragma once

#include "cli/shell/command.hpp"
#include "exported/job.hpp"

namespace argand::cli {

Parameters step_parameters();

/// The transform of a signal of that shape, with its precision and its steps.
exported::Order order_for_shape(const Arguments& arguments, const Shape& shape);

/// Ends the command with a usage error if the order's parts do not fit each other.
exported::Job job_for(const exported::Order& order);

}  // namespace argand::cli
