#include <fftw3.h>
#include <gtest/gtest.h>

TEST(StandIn, LinksInPlaceOfFftwInBothPrecisions) {
  double* signal = fftw_alloc_real(4);
  fftw_complex* spectrum = fftw_alloc_complex(3);
  fftw_plan plan = fftw_plan_dft_r2c_1d(4, signal, spectrum, FFTW_ESTIMATE);
  ASSERT_NE(plan, nullptr);
  for (int i = 0; i < 4; ++i) signal[i] = i;
  fftw_execute(plan);
  EXPECT_EQ(spectrum[1][0], -2);
  EXPECT_EQ(spectrum[1][1], 2);
  fftw_destroy_plan(plan);
  fftw_free(signal);
  fftw_free(spectrum);

  float values[2]{3, 1};
  fftwf_plan single = fftwf_plan_r2r_1d(2, values, values, FFTW_DHT, FFTW_ESTIMATE);
  fftwf_execute(single);
  EXPECT_EQ(values[1], 2);
  fftwf_destroy_plan(single);
}
