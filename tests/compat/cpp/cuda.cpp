// Streams and device memory.
#include <argand/cuda.hpp>
#include <argand/fft.hpp>
#include <utility>
#include <vector>

#include "check.hpp"

namespace cuda = argand::cuda;
using Complex = std::complex<float>;

int main() {
  const argand::Device gpu = argand::Device::open("cuda");
  const cuda::Stream stream = cuda::stream(gpu);
  check(reinterpret_cast<std::uintptr_t>(stream) == 1, "the default stream, by DLPack's number");
  const argand::Device queue = cuda::on_stream(gpu, nullptr);
  check(cuda::stream(queue) == stream, "a null stream is the default one");

  const std::vector<Complex> values{1, 2, 4, 8};
  argand::Array<Complex> owner = argand::upload(gpu, argand::View(values, {4}));
  argand::Array<Complex> borrowed = cuda::borrow_memory(queue, cuda::data(owner), {4});
  check(cuda::data(std::as_const(borrowed)) == cuda::data(owner), "borrowing copies nothing");
  argand::fft::Plan<float>(queue, {.shape = {4}}).forward(borrowed, borrowed);
  cuda::synchronize(queue);
  check(near(argand::download(owner)[1], {-3, 6}), "a transform of borrowed memory");
  check(throws(argand::ErrorCode::invalid_argument, [] { cuda::stream(argand::Device::open("cpu")); }),
        "a device that is not CUDA's");
}
