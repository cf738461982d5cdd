// All that is compiled of this folder when ARGAND_WITH_CUDA is off. Programs that use argand/cuda.hpp still
// link.
#include "argand/cuda.hpp"
#include "device/cuda/entry_points.hpp"
#include "device/drivers.hpp"

namespace argand {

const device::EntryPoints* device::cuda::entry_points() { return nullptr; }

detail::Storage detail::borrow_cuda(const Device&, void*, ElementType, const Shape&) {
  device::fail_as_left_out("cuda");
}

void* detail::cuda_data(const Storage&) { device::fail_as_left_out("cuda"); }

Device cuda::on_stream(const Device&, Stream) { device::fail_as_left_out("cuda"); }

Device cuda::on_stream(const Device&, Stream, void*, std::size_t) { device::fail_as_left_out("cuda"); }

bool detail::is_capturing(const Device&) { device::fail_as_left_out("cuda"); }

cuda::Stream cuda::stream(const Device&) { device::fail_as_left_out("cuda"); }

void cuda::synchronize(const Device&) { device::fail_as_left_out("cuda"); }

}  // namespace argand
