// Version 1.1: measured plans, the profile's warning, and a host's thread pool.
#include <argand/fft.hpp>
#include <argand/threads.hpp>
#include <vector>

int main() {
  int jobs = 0;
  const argand::ThreadPool pool = [&](int count, const std::function<void(int)>& job) {
    for (int number = 0; number < count; ++number, ++jobs) job(number);
  };
  argand::use_thread_pool(pool);
  const argand::Device cpu = argand::Device::open("cpu", {.threads = 2});
  [[maybe_unused]] const std::string warning = argand::fft::profile_warning();
  for (const auto effort : {argand::fft::Effort::estimate, argand::fft::Effort::measure}) {
    const argand::fft::Plan<float> plan(cpu, {.shape = {512, 512}, .effort = effort});
    std::vector<std::complex<float>> values(512 * 512, 1);
    plan.forward(values, values);
    if (values[0] != std::complex<float>(512 * 512)) return 1;
  }
  argand::use_thread_pool(nullptr);
  return jobs > 0 ? 0 : 1;
}
