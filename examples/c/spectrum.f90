! gfortran spectrum.f90 $(pkg-config --libs argand-c)
program spectrum_of_four
  use, intrinsic :: iso_c_binding
  implicit none

  type, bind(c) :: transform_options
    integer(c_size_t) :: struct_size = 0
    integer(c_int64_t) :: rank = 0
    type(c_ptr) :: shape = c_null_ptr
    integer(c_int64_t) :: axis_count = 0
    type(c_ptr) :: axes = c_null_ptr, input_strides = c_null_ptr, output_strides = c_null_ptr
    integer(c_int32_t) :: precision = 0, kind = 0, is_inverse = 0, norm = 0, effort = 0, reserved = 0
  end type
  integer(c_int32_t), parameter :: argand_f64 = 2, argand_kind_real = 1

  interface
    integer(c_int32_t) function argand_device_open(name, options, device) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: device
    end function
    integer(c_int32_t) function argand_plan_transform(device, options, plan) bind(c)
      import
      type(c_ptr), value :: device
      type(transform_options), intent(in) :: options
      type(c_ptr), intent(out) :: plan
    end function
    integer(c_int32_t) function argand_execute(plan, input, output) bind(c)
      import
      type(c_ptr), value :: plan
      type(*), intent(in) :: input(*)
      type(*) :: output(*)
    end function
    subroutine argand_plan_destroy(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end subroutine
    subroutine argand_device_destroy(device) bind(c)
      import
      type(c_ptr), value :: device
    end subroutine
  end interface

  integer(c_int64_t), target :: lengths(1) = [4]  ! For x(nx, ny), they are [ny, nx].
  real(c_double) :: signal(4) = [0, 1, 2, 3]
  complex(c_double_complex) :: spectrum(3)
  type(transform_options) :: options
  type(c_ptr) :: device, plan

  options = transform_options(c_sizeof(options), 1, c_loc(lengths), precision=argand_f64, kind=argand_kind_real)
  if (argand_device_open('cpu'//c_null_char, c_null_ptr, device) /= 0) error stop 'no device'
  if (argand_plan_transform(device, options, plan) /= 0) error stop 'no plan'
  if (argand_execute(plan, signal, spectrum) /= 0) error stop 'no transform'
  print '(i0, 1x, i0)', nint(spectrum(2)%re), nint(spectrum(2)%im)

  call argand_plan_destroy(plan)
  call argand_device_destroy(device)
end program
