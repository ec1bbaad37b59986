! The Ceed, handles, strings and vectors.
program vectors
  use checks
  implicit none
  integer :: flag = -1, side = -1, x, many(100), i
  integer(8) :: offset
  real :: lent(4) = [9., 1., 2., 4.], base(1), norm

  ceed = 77
  call ceedinit('/cpu/self ', ceed, err)
  call refused(-1, 'a trailing blank')
  call ceedinit(repeat('a', 1024), ceed, err)
  call refused(1, 'a long string')
  call check(ceed == 77, 'the output of a failed call')
  call ceedinit('/cpu/self', ceed, err)
  call ceedisdeterministic(ceed, flag, err)
  call ceedgetpreferredmemtype(ceed, side, err)
  call check(flag == 1 .and. side == ceed_mem_host, 'queries')

  call ceedvectorcreate(ceed, 3, x, err)
  call ceedvectorsetarray(x, ceed_mem_host, ceed_use_pointer, lent, 1_8, err)
  call ceedvectorreciprocal(x, err)
  call ceedvectorsyncarray(x, ceed_mem_host, err)
  call ceedvectortakearray(x, ceed_mem_host, lent, offset, err)
  call check(offset == 1 .and. near(lent, [9., 1., .5, .25]), 'a borrowed array')

  call ceedvectorsetvalue(x, -3., err)
  call ceedvectorgetarray(x, ceed_mem_host, base, offset, err)
  call poke(base, offset, 4.)
  call ceedvectordestroy(x, err)
  call refused(5, 'destroying a locked vector')
  call ceedvectorrestorearray(x, base, offset, err)
  call ceedvectornorm(x, ceed_norm_1, norm, err)
  call check(offset == 0 .and. norm == 10, 'an update')
  call ceedvectorgetarraywrite(x, ceed_mem_host, base, offset, err)
  do i = 0, 2
    call poke(base, offset + i, 2. + i)
  end do
  call ceedvectorrestorearray(x, base, offset, err)
  call check_vector(x, [2., 3., 4.], 'a write')

  do i = 1, size(many)
    many(i) = vector_from([real(i)])
  end do
  do i = 1, size(many)
    call check_vector(many(i), [real(i)], 'many handles')
    side = many(i)
    call ceedvectordestroy(many(i), err)
  end do
  call ceedvectordestroy(ceed_null, err)
  call check(all(many == ceed_null), 'destroyed handles')
  call ceedvectorsetvalue(side, 1., err)
  call refused(1, 'a stale handle')
  call ceedvectordestroy(ceed, err)
  call refused(1, 'a handle of another type')

  call ceedsetnumviewtabs(ceed, 1, err)
  call ceedview(ceed, err)
  call ceeddestroy(ceed, err)
  call ceedvectorsetnumviewtabs(x, 2, err)
  call ceedvectorview(x, err)
  call ceedvectordestroy(x, err)
  call check(.true., 'the end')
end program
