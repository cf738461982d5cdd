// The folder of an export.
#pragma once

#include "exported/plan.hpp"

namespace argand::cli {

/// Those of bindings/web that run a plan: the module and the page for WebGL, and the module for WebGPU.
exported::Files webgl_files();
exported::Files webgpu_files();

/// Makes the folder if need be, and puts `files` in the place of an earlier export there. It leaves every
/// other file alone, and throws `Error` if one is in the way. Nothing is replaced until all is written.
void write_export(const std::string& folder, const exported::Files& files);

}  // namespace argand::cli
