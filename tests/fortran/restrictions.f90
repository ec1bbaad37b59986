! Each kind of restriction, on two elements of two nodes.
program restrictions
  use checks
  implicit none
  integer, parameter :: offsets(4) = [0, 1, 1, 2], host = ceed_mem_host, copy = ceed_copy_values
  logical(1), parameter :: signs(4) = [.false., .true., .false., .false.]
  integer(1), parameter :: bands(12) = int([0, 1, 1, 0, 1, 0, 0, 1, 0, -1, 1, 0], 1)
  integer :: r, x, y, layout(3), request = -77

  call ceedinit('/cpu/self', ceed, err)
  x = vector_from([1., 2., 4., 8.])
  y = vector_from([0., 0., 0., 0.])

  call ceedelemrestrictioncreateoriented(ceed, 2, 2, 1, 1, 3, host, copy, offsets, signs, r, err)
  call gathers([1., -2., 2., 4.], 'oriented')
  call ceedelemrestrictioncreatecurloriented(ceed, 2, 2, 1, 1, 3, host, copy, offsets, bands, r, err)
  call gathers([3., 2., 2., 2.], 'curl-oriented')
  call ceedelemrestrictioncreatestrided(ceed, 2, 2, 1, 4, [2, 4, 1], r, err)
  call gathers([1., 4., 2., 8.], 'strided')
  call ceedelemrestrictioncreateblockedoriented(ceed, 2, 2, 2, 1, 1, 3, host, copy, offsets, signs, r, err)
  call gathers([1., 2., -2., 4.], 'blocked and oriented')
  call ceedelemrestrictioncreateblockedcurloriented(ceed, 2, 2, 2, 1, 1, 3, host, copy, offsets, bands, r, err)
  call gathers([3., 2., 2., 2.], 'blocked and curl-oriented')
  call ceedelemrestrictioncreateblockedstrided(ceed, 2, 2, 2, 1, 4, ceed_strides_backend, r, err)
  call gathers([1., 4., 2., 8.], 'blocked, with backend strides')
  call ceedelemrestrictioncreateblocked(ceed, 2, 2, 2, 1, 1, 3, host, copy, [3, 2, 1, 0] / 2, r, err)
  call ceedelemrestrictionapplyblock(r, 0, ceed_notranspose, x, y, request, err)
  call check_vector(y, [2., 1., 2., 1.], 'one block')
  call ceedrequestwait(request, err)
  call check(request >= 0, 'a request')
  call ceedelemrestrictiondestroy(r, err)

  call ceedelemrestrictioncreate(ceed, 2, 2, 1, 1, 3, host, copy, offsets, r, err)
  call ceedelemrestrictiongetmultiplicity(r, y, err)
  call check_vector(y, [1., 2., 1.], 'multiplicity')
  call ceedelemrestrictiongetelayout(r, layout, err)
  call check(all(layout == [1, 2, 2]), 'layout')
  call ceedelemrestrictionsetnumviewtabs(r, 1, err)
  call ceedelemrestrictionview(r, err)
  call gathers([1., 2., 2., 4.], 'offsets')
  call ceedvectordestroy(x, err)
  call ceedvectordestroy(y, err)
  call ceeddestroy(ceed, err)
contains
  subroutine gathers(expected, what)
    real, intent(in) :: expected(:)
    character(*), intent(in) :: what
    call ceedelemrestrictionapply(r, ceed_notranspose, x, y, ceed_request_ordered, err)
    call check_vector(y, expected, what)
    call ceedelemrestrictiondestroy(r, err)
  end subroutine
end program
