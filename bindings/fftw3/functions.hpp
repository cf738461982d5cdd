// The entry points that others of them call, in the precision of the file that includes this.
#pragma once

#include <atomic>

#include "entry.hpp"
#include "plan.hpp"

namespace argand::fftw3 {

template <class Real>
inline std::atomic<bool> has_started_threads = false;

extern "C" {

Plan* FFTW(plan_many_dft)(int, const int*, int, void*, const int*, int, int, void*, const int*, int, int, int,
                          unsigned);
Plan* FFTW(plan_many_dft_r2c)(int, const int*, int, void*, const int*, int, int, void*, const int*, int, int,
                              unsigned);
Plan* FFTW(plan_many_dft_c2r)(int, const int*, int, void*, const int*, int, int, void*, const int*, int, int,
                              unsigned);
Plan* FFTW(plan_many_r2r)(int, const int*, int, void*, const int*, int, int, void*, const int*, int, int,
                          const int*, unsigned);
Plan* FFTW(plan_dft)(int, const int*, void*, void*, int, unsigned);
Plan* FFTW(plan_dft_r2c)(int, const int*, void*, void*, unsigned);
Plan* FFTW(plan_dft_c2r)(int, const int*, void*, void*, unsigned);
Plan* FFTW(plan_r2r)(int, const int*, void*, void*, const int*, unsigned);
Plan* FFTW(plan_guru_dft)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*, int,
                          unsigned);
Plan* FFTW(plan_guru_dft_r2c)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*, unsigned);
Plan* FFTW(plan_guru_dft_c2r)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*, unsigned);
Plan* FFTW(plan_guru_split_dft)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*, void*,
                                void*, unsigned);
Plan* FFTW(plan_guru_split_dft_r2c)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*,
                                    void*, unsigned);
Plan* FFTW(plan_guru_split_dft_c2r)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*,
                                    void*, unsigned);
Plan* FFTW(plan_guru_r2r)(int, const Dimension<int>*, int, const Dimension<int>*, void*, void*, const int*,
                          unsigned);

void FFTW(execute)(const Plan*);
void FFTW(execute_dft)(const Plan*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(execute_dft_r2c)(const Plan*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(execute_dft_c2r)(const Plan*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(execute_r2r)(const Plan*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(execute_split_dft)(const Plan*, ARGAND_REAL*, ARGAND_REAL*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(execute_split_dft_r2c)(const Plan*, ARGAND_REAL*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(execute_split_dft_c2r)(const Plan*, ARGAND_REAL*, ARGAND_REAL*, ARGAND_REAL*);
void FFTW(destroy_plan)(Plan*);
void FFTW(print_plan)(const Plan*);
void FFTW(flops)(const Plan*, double*, double*, double*);
double FFTW(estimate_cost)(const Plan*);
double FFTW(cost)(const Plan*);

int FFTW(init_threads)();
void FFTW(cleanup_threads)();
void FFTW(plan_with_nthreads)(int);
int FFTW(planner_nthreads)();

int FFTW(import_wisdom)(int (*)(void*), void*);
int FFTW(import_system_wisdom)();
void FFTW(export_wisdom)(void (*)(char, void*), void*);
char* FFTW(export_wisdom_to_string)();
void FFTW(forget_wisdom)();
void FFTW(cleanup)();
}

}  // namespace argand::fftw3
