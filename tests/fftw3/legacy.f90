! Calls each form of FFTW's legacy interface, and prints a line for each result.
program legacy
  implicit none
  integer, parameter :: forward = -1, estimate = 64, redft10 = 5, rodft01 = 8
  integer(8) :: plan
  integer :: i, has_threads
  real(8) :: r(24), s(24), t(24), u(24)
  complex(8) :: x(24), y(24)
  complex(4) :: narrow(4) = [0, 1, 2, 3]

  call dfftw_init_threads(has_threads)
  call dfftw_plan_with_nthreads(1 + has_threads)
  call sfftw_plan_dft_1d(plan, 4, narrow, narrow, forward, estimate)
  call sfftw_execute_dft(plan, narrow, narrow)
  call sfftw_destroy_plan(plan)
  print '(*(f12.4))', narrow

  call dfftw_plan_dft_2d(plan, 4, 6, x, y, forward, estimate); call run
  call dfftw_plan_dft_3d(plan, 2, 3, 4, x, y, -forward, estimate); call run
  call dfftw_plan_dft(plan, 2, [3, 8], x, y, forward, estimate); call run
  call dfftw_plan_many_dft(plan, 2, [2, 3], 2, x, [3, 4], 1, 12, y, [2, 3], 2, 1, forward, estimate); call run
  call dfftw_plan_guru_dft(plan, 1, [4], [6], [1], 1, [6], [1], [4], x, y, forward, estimate); call run
  call dfftw_plan_guru_split_dft(plan, 1, [12], [1], [2], 0, [0], [0], [0], r, t, s, u, estimate); call run
  call dfftw_plan_dft_r2c_2d(plan, 6, 4, r, y, estimate); call run
  call dfftw_plan_dft_c2r_1d(plan, 10, x, s, estimate); call run
  call dfftw_plan_many_dft_r2c(plan, 1, [8], 3, r, [8], 1, 8, y, [5], 1, 5, estimate); call run
  call dfftw_plan_r2r_2d(plan, 4, 6, r, s, redft10, rodft01, estimate); call run
  call dfftw_plan_r2r(plan, 2, [4, 6], r, s, [redft10, rodft01], estimate); call run
  call dfftw_plan_guru_r2r(plan, 2, [4, 6], [1, 4], [1, 4], 0, [0], [0], [0], r, s, [redft10, rodft01], estimate); call run
  call dfftw_cleanup_threads()

contains

  subroutine run
    r = [(sin(1d0 * i * i), i = 1, 24)]
    t = r**2
    x = cmplx(r, t, 8)
    y = 0
    s = 0
    u = 0
    call dfftw_execute(plan)
    call dfftw_destroy_plan(plan)
    print '(*(f12.4))', y, s, u
  end subroutine
end program
