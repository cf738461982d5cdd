// A complex line of n <= `max_butterfly_radix` points as one butterfly, X[k] = Σ_j x[j] w^(jk), unrolled. To
// `Columns` it is a single column, so it takes kernels with a single lane.
#include "fft/cpu/methods/columns.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class ButterflyLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  ButterflyLine(const Passes<Real>& kernels, const Caches& caches, int radix)
      : ComplexLine<Real>(radix), column_(kernels, caches, {radix}) {}

  void transform(const Complex* input, Complex* output, const Work& work) const override {
    column_.run({input, 1, output, 1, 1}, work);
  }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return 0;
  }
  [[nodiscard]] std::string describe() const override { return column_.describe(); }

 private:
  Columns<Real> column_;
};

void offer_butterfly_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (request.kind != Kind::complex || request.length > max_butterfly_radix) return;
  const auto radix = static_cast<int>(request.length);
  for (PassSet& set : planner.pass_sets()) {
    if (set.lanes() == 1)
      candidates.push_back({radix * set.opening(radix) * set.vectors(1) + 2 * call_cost, &set});
  }
}

template <class Real>
Transforms build_butterfly_line(Planner& planner, const Request& request, const Candidate& candidate) {
  return {std::make_unique<ButterflyLine<Real>>(candidate.set->passes<Real>(), planner.profile().caches,
                                                static_cast<int>(request.length))};
}

}  // namespace

extern const Method butterfly_line_method{Scope::line, offer_butterfly_line, build_butterfly_line<float>,
                                          build_butterfly_line<double>};

}  // namespace argand::fft::cpu
