// The profiles that ship. To add a family, run `argand tune` on a quiet machine, and copy the rows of the file
// that it keeps.
#include "fft/cpu/plan/machine_profile.hpp"

namespace argand::fft::cpu {
namespace {

constexpr std::string_view general = R"(
trips                         17  282  736
splitting                    103
staging                       83
interleaved.128.opening      141  155  140  201  175  252  199  287  238  397  209  489  323  329  297
interleaved.128.twiddled     212  265  256  341  314  398  354  433  389  538  365  624  462  460  459
interleaved.128.transposing  256  339  296  374  333  458  362  538  400  653  381  776  479  484  498
interleaved.128.loop         769   40
interleaved.256.opening      141  147  130  165  146  181  157  222  194  268  174  346  249  243  234
interleaved.256.twiddled     194  230  219  264  259  296  275  328  304  384  318  479  365  353  352
interleaved.256.transposing  267  334  283  367  324  392  337  457  350  544  352  632  442  438  430
interleaved.256.loop         625   26
interleaved.512.opening      247  273  256  277  260  271  265  315  292  376  270  440  336  324  339
interleaved.512.twiddled     268  287  305  335  339  388  379  426  420  511  423  577  466  490  501
interleaved.512.transposing    0    0  493  691  583  633  627  841  726  842  655  949  718  738  701
interleaved.512.loop         698   33
line.512.twiddled            236  275  266  329  333  358  317  432  486  505  448  640    0  528  509
line.512.transposing           0    0    0    0    0    0  422    0    0    0    0    0    0    0  517
)";

}  // namespace

ChosenProfile shipped_profile(const device::Processor& processor) {
  ChosenProfile chosen{{}, "general"};
  chosen.profile.caches = Caches::of(processor.cache_bytes[0], processor.cache_bytes[1], processor.cache_bytes[2]);
  read_rows(general, chosen.profile);
  return chosen;
}

}  // namespace argand::fft::cpu
