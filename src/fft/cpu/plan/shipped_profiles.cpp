// The profiles that ship. Each replaces some rows of the general one. The columns are the radices 2 to 16.
//
// To add a family, run `argand tune` on an idle machine, and copy the rows of the file that it keeps.
#include "fft/cpu/plan/machine_profile.hpp"

namespace argand::fft::cpu {
namespace {

// The vectors of up to 256 bits are timings of a Zen 4 that was held to them. Those of 512 bits are a Skylake
// Xeon as tools/model_costs.py models it, since a Zen 4 takes two steps for each.
constexpr std::string_view general = R"(
trips                         60  200  700
splitting                    100  100
staging                       90   90
interleaved.0.opening        200  256  212  356  317  533  337  607  477  880  389 1093  669  550  508
interleaved.0.twiddled       300  398  372  524  467  683  499  760  649 1062  569 1276  810  743  684
interleaved.0.transposing    347  429  398  589  483  808  523  940  723 1242  665 1424  900  850  817
interleaved.0.loop          1010   69
interleaved.128.opening      139  141  126  185  162  237  190  282  223  392  203  491  308  288  298
interleaved.128.twiddled     194  255  248  339  312  396  362  435  396  541  372  636  468  470  473
interleaved.128.transposing  305  394  339  415  379  520  409  586  461  716  435  809  525  519  564
interleaved.128.loop         770   40
interleaved.256.opening      122  128  118  145  135  170  147  212  180  259  170  333  241  235  231
interleaved.256.twiddled     174  217  209  263  261  296  278  333  309  391  327  489  369  358  355
interleaved.256.transposing  291  357  296  351  317  401  332  458  350  567  354  632  417  436  424
interleaved.256.loop         625   27
split.256.opening            100  112  104  163  124  213  153  285  231  373  170  452  293  242  231
split.256.twiddled           131  164  154  233  205  283  217  351  274  444  241  515  344  315  297
split.256.transposing          0    0    0    0    0    0  339    0  454    0  389    0  527    0  486
split.256.loop               291   32
line.256.twiddled            129  158  151  229  193  277  210  350  274  453  247  520    0  317  296
line.256.transposing           0    0    0    0    0    0  239    0    0    0    0    0    0    0  331
line.128.twiddled            144  177  169  229  218  304  221  376  308  511  272  585    0  349  323
line.128.transposing           0    0    0    0    0    0  288    0    0    0    0    0    0    0  436
interleaved.512.opening      133  151  137  228  192  305  231  343  274  404  274  463  339  363  340
interleaved.512.twiddled     207  273  277  372  356  461  408  500  437  555  438  601  561  557  565
interleaved.512.transposing    0    0  408  613  561  559  550  641  566  670  556  786  605  635  617
line.512.twiddled            164  220  224  288  272  363  303  426  352  484  344  554    0  440  405
line.512.transposing           0    0    0    0    0    0  266    0    0    0    0    0    0    0  332
interleaved.512.loop         640   45
)";

// These three were measured on EPYCs.
constexpr std::string_view zen_3 = R"(
trips                         19   67  298
splitting                     98  120
staging                      100  100
interleaved.128.opening      118  134  125  174  152  230  187  280  226  380  211  475  304  296  313
interleaved.128.twiddled     191  244  239  340  308  403  385  431  400  529  372  625  487  492  518
interleaved.128.transposing  273  342  302  404  373  525  425  556  431  729  404  798  530  524  565
interleaved.128.loop         697   36
interleaved.256.opening      117  125  115  155  131  184  159  218  189  268  171  330  262  261  283
interleaved.256.twiddled     170  197  203  257  251  309  296  332  331  388  352  483  389  382  399
interleaved.256.transposing  254  301  262  339  303  393  337  459  356  549  354  635  414  424  443
interleaved.256.loop         580   29
split.256.opening             92  112   97  191  124  235  152  296  256  399  185  478  315  272  252
split.256.twiddled           124  157  142  240  204  279  212  353  286  445  234  521  347  320  308
split.256.transposing          0    0    0    0    0    0  355    0  454    0  370    0  504    0  479
split.256.loop               276   33
line.256.twiddled            123  151  138  229  186  274  206  347  279  453  241  526    0  324  307
line.256.transposing           0    0    0    0    0    0  237    0    0    0    0    0    0    0  352
)";

constexpr std::string_view zen_4 = R"(
trips                          0  145  779
splitting                    110  110
staging                       89   89
interleaved.128.opening      118  142  125  184  162  236  189  281  223  387  208  484  307  294  305
interleaved.128.twiddled     193  247  243  336  311  394  361  432  393  532  371  622  468  474  482
interleaved.128.transposing  300  378  327  406  373  506  403  562  450  698  427  788  520  516  559
interleaved.128.loop         761   41
interleaved.256.opening      141  140  119  147  133  171  145  210  180  260  171  337  245  235  234
interleaved.256.twiddled     186  212  202  259  253  295  275  329  310  387  329  482  374  357  357
interleaved.256.transposing  294  343  294  350  326  413  338  464  354  568  354  628  413  428  417
interleaved.256.loop         602   27
interleaved.512.opening      250  290  266  313  280  308  292  338  306  422  286  500  342  350  378
interleaved.512.twiddled     259  291  304  360  364  429  405  484  453  579  457  658  517  540  554
interleaved.512.transposing    0    0  511  664  574  643  600  732  637  780  617  935  729  713  713
interleaved.512.loop         724   38
split.256.opening            100  112  104  163  124  213  153  285  231  373  170  452  293  242  231
split.256.twiddled           131  164  154  233  205  283  217  351  274  444  241  515  344  315  297
split.256.transposing          0    0    0    0    0    0  339    0  454    0  389    0  527    0  486
split.256.loop               291   32
line.512.twiddled            231  259  257  334  322  397  314  484  461  570  418  682    0  516  472
line.512.transposing           0    0    0    0    0    0  457    0    0    0    0    0    0    0  576
)";

constexpr std::string_view zen_5 = R"(
trips                         44  182  314
splitting                    106   97
staging                       70   71
interleaved.128.opening      180  157  149  199  176  266  200  308  249  404  231  470  331  336  341
interleaved.128.twiddled     196  252  250  345  307  414  359  438  401  536  371  594  484  501  506
interleaved.128.transposing  287  369  332  420  384  508  428  550  456  679  434  756  545  547  603
interleaved.128.loop         601   42
interleaved.256.opening      135  134  124  153  145  179  155  239  187  296  175  375  244  250  242
interleaved.256.twiddled     186  202  206  261  248  310  279  364  317  415  326  494  390  396  384
interleaved.256.transposing  306  310  280  337  312  406  355  477  382  602  379  690  436  461  455
interleaved.256.loop         614   34
interleaved.512.opening      161  176  170  210  190  228  214  256  224  308  220  361  243  266  277
interleaved.512.twiddled     217  227  246  289  285  344  322  381  336  428  332  475  383  404  391
interleaved.512.transposing    0    0  461  527  491  508  485  559  522  618  475  739  550  537  543
interleaved.512.loop         669   34
line.512.twiddled            154  195  178  246  231  301  237  331  310  412  272  477    0  377  373
line.512.transposing           0    0    0    0    0    0  356    0    0    0    0    0    0    0  439
)";

// Not measured by `argand tune`. On a Skylake Xeon a line from memory took 14 cycles, the third level was
// little nearer, and a prototype of the staged line was 1.2 to 1.9 times as fast as the others from 2 MiB on.
constexpr std::string_view intel = R"(
trips                        150 1000 1400
staging                       65   65
)";

// `measure_profile` in V8 11.3 on a Zen 3, scaled to its cycles. Large radices spill more there than in
// native code.
constexpr std::string_view web_assembly = R"(
trips                        180  244  290
splitting                     57   63
staging                      106   95
interleaved.128.opening      222  239  229  295  268  430  305  574  417  780  366 1097  682  628  534
interleaved.128.twiddled     373  419  437  589  652  873  690  975  891 1325  919 1659 1254 1189 1218
interleaved.128.transposing  412  556  506  730  678  846  773 1081  795 1240  844 1412 1049 1038 1091
interleaved.128.loop        1114   73
line.128.twiddled            183  264  320  596  578  811  677  935  897 1285  920 1712    0 1119 1099
line.128.transposing           0    0    0    0    0    0  467    0    0    0    0    0    0    0  750
)";

/// Zen 3 and Zen 4 share a family.
bool is_zen_4(int model) { return model >> 4 == 1 || model >> 4 >= 6; }

}  // namespace

ChosenProfile shipped_profile(const device::Processor& processor) {
  ChosenProfile chosen{{}, "general"};
  chosen.profile.caches =
      Caches::of(processor.cache_bytes[0], processor.cache_bytes[1], processor.cache_bytes[2]);
  read_rows(general, chosen.profile);
  const auto adopt = [&](std::string_view rows, const char* name) {
    read_rows(rows, chosen.profile);
    chosen.origin = name;
  };
  if (processor.vendor == "AuthenticAMD" && processor.family == 25)
    is_zen_4(processor.model) ? adopt(zen_4, "Zen 4") : adopt(zen_3, "Zen 3");
  if (processor.vendor == "AuthenticAMD" && processor.family == 26) adopt(zen_5, "Zen 5");
  if (processor.vendor == "GenuineIntel") adopt(intel, "Intel");
  if (processor.vendor == "WebAssembly") adopt(web_assembly, "WebAssembly");
  return chosen;
}

}  // namespace argand::fft::cpu
