// The profiles that ship. To add a family, run `argand tune` on a quiet machine, and copy the rows of the file
// that it keeps.
#include "fft/cpu/plan/machine_profile.hpp"

namespace argand::fft::cpu {
namespace {

constexpr std::string_view general = R"(
trips                          5  113  595
splitting                    108
staging                      103
interleaved.128.opening      114  134  119  175  158  230  183  277  224  372  216  475  302  300  315
interleaved.128.twiddled     177  232  233  327  299  388  362  427  389  520  370  608  481  480  496
interleaved.128.transposing  286  345  303  399  362  490  404  540  431  691  417  772  505  507  561
interleaved.128.loop         980   37
interleaved.256.opening      121  120  115  141  126  163  142  211  176  261  167  342  246  236  244
interleaved.256.twiddled     170  198  193  250  244  293  274  329  312  381  329  470  380  356  359
interleaved.256.transposing  265  299  264  322  301  381  325  455  352  553  350  619  406  420  417
interleaved.256.loop         572   29
interleaved.512.opening      256  316  290  360  294  339  310  372  320  471  304  560  361  374  420
interleaved.512.twiddled     243  297  309  383  392  469  429  545  479  645  487  736  565  586  597
interleaved.512.transposing    0    0  486  660  594  677  614  771  661  832  646  953  758  752  765
interleaved.512.loop         636   44
line.512.twiddled            221  248  246  347  317  438  312  528  450  635  399  743    0  539  484
line.512.transposing           0    0    0    0    0    0  436    0    0    0    0    0    0    0  581
)";

}  // namespace

ChosenProfile shipped_profile(const device::Processor& processor) {
  ChosenProfile chosen{{}, "general"};
  chosen.profile.caches = Caches::of(processor.cache_bytes[0], processor.cache_bytes[1], processor.cache_bytes[2]);
  read_rows(general, chosen.profile);
  return chosen;
}

}  // namespace argand::fft::cpu
