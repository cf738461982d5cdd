"""Programs that were written for FFTW. The library's log shows that it did their work."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PROGRAM = r"""
#include <fftw3.h>
#include <stdlib.h>
int main(void) {
  fftw_init_threads();
  fftw_plan_with_nthreads(2);
  double* x = fftw_alloc_real(6);
  fftw_plan plan = fftw_plan_dft_r2c_1d(4, x, (fftw_complex*)x, FFTW_MEASURE);
  for (int i = 0; i < 4; ++i) x[i] = i;
  fftw_execute(plan);
  float y[2] = {1, 2};
  fftwf_plan cosine = fftwf_plan_r2r_1d(2, y, y, FFTW_REDFT00, FFTW_ESTIMATE);
  fftwf_execute(cosine);
  double sums, products, fused;
  fftw_flops(plan, &sums, &products, &fused);
  char* text = fftw_sprint_plan(plan);
  printf("%g %g %g %g %d %d\n", x[0], x[2], x[3], y[0], sums > 0 && text[0] == '(', fftw_alignment_of(x));
  puts(fftw_version);
  free(text);
  fftwf_destroy_plan(cosine);
  fftw_destroy_plan(plan);
  fftw_destroy_plan(NULL);
  fftw_free(x);
  fftw_cleanup_threads();
}
"""


def run(*command, preload="", cwd=None):
    """The output, and the transforms that argand executed."""
    environment = os.environ | {"LD_PRELOAD": preload, "ARGAND_FFTW_LOG": "1"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=cwd)
    assert result.returncode == 0, result.stderr
    return result.stdout, re.findall(r"^argand: executed (.*)", result.stderr, re.M)


HOSTED = r"""
#include <fftw3.h>
static void loop(void* (*work)(char*), char* jobs, size_t bytes, int count, void* calls) {
  for (int i = 0; i < count; ++i, ++*(int*)calls) work(jobs + i * bytes);
}
int main(void) {
  enum { n = 512 };
  int calls = 0;
  fftw_init_threads();
  fftw_threads_set_callback(loop, &calls);
  fftw_plan_with_nthreads(2);
  fftw_complex* x = fftw_alloc_complex(n * n);
  fftw_plan plan = fftw_plan_dft_2d(n, n, x, x, FFTW_FORWARD, FFTW_ESTIMATE);
  for (int i = 0; i < n * n; ++i) x[i][0] = i == 0, x[i][1] = 0;
  fftw_execute(plan);
  double sum = 0;
  for (int i = 0; i < n * n; ++i) sum += x[i][0];
  printf("%d %g", calls > 0, sum);
}
"""


def test_a_programs_own_threads_do_the_work(library_path, tmp_path):
    (tmp_path / "main.c").write_text(HOSTED)
    run(os.environ["CXX"], "-x", "c", "main.c", "-o", "main", "-lfftw3_threads", "-lfftw3", cwd=tmp_path)
    output, executed = run("./main", preload=str(library_path), cwd=tmp_path)
    assert (output, len(executed)) == ("1 262144", 1)


@pytest.mark.parametrize("way", ["linked", "preloaded"])
def test_a_c_program(way, library_path, tmp_path):
    (tmp_path / "main.c").write_text(PROGRAM)
    folder = Path(library_path).parent
    ours = [f"-L{folder}", f"-Wl,-rpath,{folder}", "-largand_fftw3"]
    libraries = ours if way == "linked" else ["-lfftw3_threads", "-lfftw3", "-lfftw3f"]
    run(os.environ["CXX"], "-x", "c", "main.c", "-o", "main", *libraries, cwd=tmp_path)
    printed, executed = run(tmp_path / "main", preload=library_path if way == "preloaded" else "")
    assert printed == "6 -2 2 3 1 0\nfftw-3.3.10-argand\n"
    assert len(executed) == 2


def test_all_that_the_header_declares_is_exported_and_nothing_else(library_path):
    header = subprocess.run(
        [os.environ["CXX"], "-E", "-P", "-x", "c", "-"],
        input="#include <fftw3.h>",
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    declared = set(re.findall(r"extern [\w *]+?\b(fftwf?_\w+) *[(\[]", header))
    assert len(declared) > 140
    exported = set(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library_path)[0].split())
    for name in ("fftw3", "fftw3f", "fftw3_threads", "fftw3f_threads"):
        path = run(os.environ["CXX"], f"-print-file-name=lib{name}.so")[0].strip()
        declared |= set(re.findall(r"\b[ds]fftw_\w+[^_]_$", run("nm", "--dynamic", path)[0], re.M))
    assert len(declared) > 240
    assert exported == declared | {"fftw_copy_plan", "fftwf_copy_plan"}


def test_a_fortran_program_gets_what_fftw_gives(program, library_path, tmp_path):
    compiler = program("gfortran", "gfortran")
    source = Path(__file__).with_name("legacy.f90")
    run(
        compiler,
        "-fallow-argument-mismatch",
        source,
        "-o",
        "main",
        "-lfftw3_threads",
        "-lfftw3",
        "-lfftw3f",
        cwd=tmp_path,
    )
    (theirs, none), (ours, executed) = (
        run("./main", cwd=tmp_path),
        run("./main", preload=library_path, cwd=tmp_path),
    )
    assert not none and len(executed) == len(ours.splitlines()) == 13
    assert ours.split()[2:4] == ["-2.0000", "2.0000"]
    np.testing.assert_allclose(np.array(ours.split(), float), np.array(theirs.split(), float), atol=2e-4)


WITH_MPI = r"""
#include <fftw3-mpi.h>
int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  fftw_mpi_init();
  fftw_complex x[16] = {{0}, {1}};
  fftw_plan shared = fftw_mpi_plan_dft_2d(4, 4, x, x, MPI_COMM_WORLD, FFTW_FORWARD, FFTW_ESTIMATE);
  fftw_plan own = fftw_plan_dft_2d(4, 4, x, x, FFTW_BACKWARD, FFTW_ESTIMATE);
  fftw_execute(shared);
  fftw_execute(own);
  fftw_mpi_execute_dft(shared, x, x);
  printf("%g %d", x[1][1], fftw_estimate_cost(shared) > 0);
  fftw_mpi_gather_wisdom(MPI_COMM_WORLD);
  fftw_destroy_plan(shared);
  fftw_destroy_plan(own);
  fftw_mpi_cleanup();
  MPI_Finalize();
}
"""


def test_the_plans_of_fftws_mpi_library_go_back_to_fftw(program, library_path, tmp_path):
    (tmp_path / "main.c").write_text(WITH_MPI)
    run(program("mpicc", "libfftw3-mpi-dev"), "main.c", "-o", "main", "-lfftw3_mpi", "-lfftw3", cwd=tmp_path)
    alone = ("mpirun", "--allow-run-as-root", "--mca", "btl", "self", "--mca", "pml", "ob1", "-n", "1")
    printed, executed = run(*alone, "-x", f"LD_PRELOAD={library_path}", "./main", cwd=tmp_path)
    assert (printed, len(executed)) == ("-16 1", 1)


SMALL_STACK = r"""
#include <fftw3.h>
#include <pthread.h>
#include <stdlib.h>
static void* execute(void* plan) { return fftw_execute(plan), plan; }
int main(void) {
  void *x = calloc(1 << 18, 16), *y = calloc(1 << 18, 16);
  const int shapes[][2] = {{1, 4}, {1, 64}, {1, 100}, {1, 256}, {1, 1009}, {1, 65537},
                           {30, 20}, {256, 256}, {97, 101}};
  const fftw_r2r_kind kinds[] = {FFTW_DHT, FFTW_REDFT10};
  pthread_attr_t small;
  pthread_attr_init(&small);
  if (pthread_attr_setstacksize(&small, 16384) != 0) return 1;
  for (int i = 0; i < 18; ++i) {
    const int* n = shapes[i / 2];
    void* out = i % 2 ? x : y;
    fftw_plan plans[] = {fftw_plan_dft(2, n, x, out, -1, 0), fftw_plan_dft_r2c(2, n, x, out, 0),
                         fftw_plan_dft_c2r(2, n, x, out, 0), fftw_plan_r2r(2, n, x, out, kinds, 0)};
    for (int k = 0; k < 4; ++k) {
      pthread_t thread;
      if (pthread_create(&thread, &small, execute, plans[k]) != 0 || pthread_join(thread, 0) != 0) return 1;
    }
  }
}
"""


def test_plans_execute_on_a_stack_of_16_kib(library_path, tmp_path):
    (tmp_path / "main.c").write_text(SMALL_STACK)
    run(os.environ["CXX"], "-x", "c", "main.c", "-o", "main", "-lfftw3", "-Wl,-z,now", cwd=tmp_path)
    subprocess.run([tmp_path / "main"], env={"LD_PRELOAD": library_path}, check=True)


def test_imagemagick(program, library_path, tmp_path):
    convert = program("convert", "imagemagick")
    pixels = np.random.default_rng(1).integers(0, 256, (90, 90, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "in.png")
    results = {}
    for preload in ("", library_path):
        _, forward = run(
            convert, "in.png", "-fft", "-depth", "16", "rgb:spectrum", preload=preload, cwd=tmp_path
        )
        _, both = run(
            convert, "in.png", "-fft", "-ift", "-depth", "16", "rgb:back", preload=preload, cwd=tmp_path
        )
        assert (len(forward), len(both)) == ((3, 6) if preload else (0, 0))
        results[preload] = np.concatenate(
            [np.fromfile(tmp_path / name, np.uint16) for name in ("spectrum", "back")]
        )
    difference = results[""].astype(np.int16) - results[library_path].astype(np.int16)  # Phases wrap round.
    assert len(difference) == 3 * pixels.size
    assert np.abs(difference).max() <= 1


def test_octave(program, library_path):
    script = """
        x = sin((1:60)' * (1:35) / 7); z = complex(x, x .^ 2);
        all = {fft(x(:)), fft(z), ifft(z, [], 2), fft2(x), fft2(z), ifft2(z), ...
               fftn(reshape(z, 6, 10, 35)), fft2(single(z))};
        for y = all, printf("%.17g ", real(y{1}), imag(y{1})); printf("\\n"); end
    """
    command = (program("octave-cli", "octave"), "--no-init-file", "--eval", script)
    (theirs, none), (ours, executed) = run(*command), run(*command, preload=library_path)
    assert not none
    assert len(executed) >= 8
    assert "f32" in executed[-1]
    rows = [np.loadtxt(text.splitlines()) for text in (ours, theirs)]
    assert rows[0].shape == (8, 2 * 60 * 35)
    errors = np.linalg.norm(rows[0] - rows[1], axis=1) / np.linalg.norm(rows[1], axis=1)
    assert errors[:-1].max() < 1e-15
    assert errors[-1] < 5e-7
