/* cc spectrum.c $(pkg-config --cflags --libs argand-c) */
#include <argand.h>
#include <stdio.h>

int main(void) {
  const int64_t length = 4;
  const float signal[4] = {0, 1, 2, 3};
  float spectrum[3][2];

  argand_device* device = NULL;
  argand_plan* plan = NULL;
  const argand_transform_options options = {
      .struct_size = sizeof options, .rank = 1, .shape = &length, .kind = ARGAND_KIND_REAL};
  if (argand_device_open("cpu", NULL, &device) != ARGAND_OK ||
      argand_plan_transform(device, &options, &plan) != ARGAND_OK ||
      argand_execute(plan, signal, spectrum) != ARGAND_OK) {
    fprintf(stderr, "%s\n", argand_last_error());
    return 1;
  }
  printf("%.0f %.0f\n", spectrum[1][0], spectrum[1][1]);

  argand_plan_destroy(plan);
  argand_device_destroy(device);
  return 0;
}
