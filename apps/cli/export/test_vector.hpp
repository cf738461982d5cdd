// An input and its right result, by which a runner and a GPU are judged.
#pragma once

#include "exported/passes.hpp"

namespace argand::cli {

/// Adds noise, and what the CPU makes of it in f64. Returns the field `test` of plan.json.
Json add_test_vector(exported::Files& files, const exported::Job& job);

}  // namespace argand::cli
