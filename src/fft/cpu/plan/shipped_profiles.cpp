// The profiles that ship. To add a family, run `argand tune` on a quiet machine, and copy the rows of the file
// that it keeps.
#include "fft/cpu/plan/machine_profile.hpp"

namespace argand::fft::cpu {
namespace {

constexpr std::string_view general = R"(
trips                          0    6  519
splitting                    110
staging                       85
interleaved.128.opening      124  145  132  189  172  251  200  300  243  411  238  511  325  349  343
interleaved.128.twiddled     196  243  252  353  324  420  394  462  425  562  402  650  521  523  542
interleaved.128.transposing  242  309  282  378  339  472  389  536  415  685  402  799  494  509  551
interleaved.128.loop         827   42
interleaved.256.opening      120  129  118  150  131  175  148  229  195  290  178  382  273  257  266
interleaved.256.twiddled     177  203  209  276  261  319  294  356  337  407  357  501  414  388  389
interleaved.256.transposing  308  292  271  362  335  412  358  485  380  572  379  677  448  443  450
interleaved.256.loop         608   31
interleaved.512.opening      234  305  291  343  281  352  324  410  332  524  321  624  386  380  443
interleaved.512.twiddled     255  315  326  421  420  519  460  611  513  719  528  820  608  639  651
interleaved.512.transposing    0    0  495  687  633  750  711  968  793 1003  774 1090  828  837  862
interleaved.512.loop         691   49
line.512.twiddled            233  354  340  404  367  536  389  614  495  716  441  825    0  588  533
line.512.transposing           0    0    0    0    0    0  472    0    0    0    0    0    0    0  663
)";

}  // namespace

ChosenProfile shipped_profile(const device::Processor& processor) {
  ChosenProfile chosen{{}, "general"};
  chosen.profile.caches = Caches::of(processor.cache_bytes[0], processor.cache_bytes[1], processor.cache_bytes[2]);
  read_rows(general, chosen.profile);
  return chosen;
}

}  // namespace argand::fft::cpu
