! What the Fortran tests share. Every call leaves its result in `err`.
module checks
  implicit none
  include 'ceed/fortran.h'
  integer :: ceed, err = 0
  integer(8), parameter :: no_offset = 0
contains
  subroutine check(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    if (condition .and. err == 0) return
    print *, 'Failed: ', what, ', with err = ', err
    error stop
  end subroutine

  subroutine refused(code, what)
    integer, intent(in) :: code
    character(*), intent(in) :: what
    err = err - code
    call check(.true., what)
  end subroutine

  logical function near(actual, expected)
    real, intent(in) :: actual(:), expected(:)
    near = all(abs(actual - expected) <= 500 * epsilon(1.0))
  end function

  integer function vector_from(values) result(vector)
    real, intent(in) :: values(:)
    call ceedvectorcreate(ceed, size(values), vector, err)
    call ceedvectorsetarray(vector, ceed_mem_host, ceed_copy_values, values, no_offset, err)
    call check(vector >= 0, 'a new vector')
  end function

  subroutine check_vector(vector, expected, what)
    integer, intent(in) :: vector
    real, intent(in) :: expected(:)
    character(*), intent(in) :: what
    real :: base(1)
    integer(8) :: offset
    call check(.true., what)
    call ceedvectorgetarrayread(vector, ceed_mem_host, base, offset, err)
    call check(near(window(base, offset, size(expected)), expected), what)
    call ceedvectorrestorearrayread(vector, base, offset, err)
    call check(offset == 0, 'restoring')
  end subroutine

  function window(base, offset, count)
    real, intent(in) :: base(*)
    integer(8), intent(in) :: offset
    integer, intent(in) :: count
    real :: window(count)
    window = base(offset + 1:offset + count)
  end function

  subroutine poke(base, offset, value)
    real, intent(inout) :: base(*)
    integer(8), intent(in) :: offset
    real, intent(in) :: value
    base(offset + 1) = value
  end subroutine
end module
