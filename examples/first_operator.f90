! first_operator.c in Fortran. `real` must match CeedScalar: with gfortran, give -fdefault-real-8.
! usage: first_operator_fortran [RESOURCE]

! A QFunction always has 16 inputs and 16 outputs, and uses the first few.
subroutine mass_at_points(ctx, q, weight, dx, u, u4, u5, u6, u7, u8, u9, u10, u11, u12, u13, u14, u15, u16, &
                          v, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, ierr)
  integer :: q, ierr
  real :: weight(q), dx(q), u(q), v(q)
  v = weight * dx * u
  ierr = 0
end subroutine

program first_operator
  implicit none
  include 'ceed/fortran.h'
  external mass_at_points
  integer, parameter :: elements = 10, p = 3, q = 4, nodes = elements * (p - 1) + 1
  integer(8), parameter :: no_offset = 0
  integer :: ceed, restriction, basis, x, u, v, qfunction, mass, err, e, i
  integer :: offsets(p, elements)
  real :: x_values(nodes)
  real, volatile :: v_values(nodes)  ! changed by calls that do not name it
  character(256) :: resource = '/cpu/self'

  if (command_argument_count() > 0) call get_command_argument(1, resource)
  call ceedinit(trim(resource), ceed, err)

  ! Offsets count from 0, as in C.
  offsets = reshape([((e * (p - 1) + i, i = 0, p - 1), e = 0, elements - 1)], shape(offsets))
  call ceedelemrestrictioncreate(ceed, elements, p, 1, 1, nodes, ceed_mem_host, ceed_copy_values, offsets, &
                                 restriction, err)
  call ceedbasiscreatetensorh1lagrange(ceed, 1, 1, p, q, ceed_gauss, basis, err)

  ! x and u copy their values; v borrows its array.
  x_values = [(3. * i / (nodes - 1), i = 0, nodes - 1)]
  call ceedvectorcreate(ceed, nodes, x, err)
  call ceedvectorcreate(ceed, nodes, u, err)
  call ceedvectorcreate(ceed, nodes, v, err)
  call ceedvectorsetarray(x, ceed_mem_host, ceed_copy_values, x_values, no_offset, err)
  call ceedvectorsetarray(u, ceed_mem_host, ceed_copy_values, x_values**2, no_offset, err)
  call ceedvectorsetarray(v, ceed_mem_host, ceed_use_pointer, v_values, no_offset, err)

  ! A CPU calls the subroutine. A GPU compiles its twin in C, which it looks for from the working directory.
  call ceedqfunctioncreateinterior(ceed, 1, mass_at_points, 'mass.h:Mass', qfunction, err)
  call ceedqfunctionaddinput(qfunction, 'weight', 1, ceed_eval_weight, err)
  call ceedqfunctionaddinput(qfunction, 'dx', 1, ceed_eval_grad, err)
  call ceedqfunctionaddinput(qfunction, 'u', 1, ceed_eval_interp, err)
  call ceedqfunctionaddoutput(qfunction, 'v', 1, ceed_eval_interp, err)

  call ceedoperatorcreate(ceed, qfunction, ceed_qfunction_none, ceed_qfunction_none, mass, err)
  call ceedoperatorsetfield(mass, 'weight', ceed_elemrestriction_none, basis, ceed_vector_none, err)
  call ceedoperatorsetfield(mass, 'dx', restriction, basis, x, err)
  call ceedoperatorsetfield(mass, 'u', restriction, basis, ceed_vector_active, err)
  call ceedoperatorsetfield(mass, 'v', restriction, basis, ceed_vector_active, err)
  call ceedoperatorapply(mass, u, v, ceed_request_immediate, err)

  call ceedvectorsyncarray(v, ceed_mem_host, err)
  print '(a, f8.6)', 'The integral of x^2 from 0 to 3 is ', sum(v_values)

  call ceedoperatordestroy(mass, err)
  call ceedqfunctiondestroy(qfunction, err)
  call ceedvectordestroy(x, err)
  call ceedvectordestroy(u, err)
  call ceedvectordestroy(v, err)
  call ceedbasisdestroy(basis, err)
  call ceedelemrestrictiondestroy(restriction, err)
  call ceeddestroy(ceed, err)
  if (.not. abs(sum(v_values) - 9) < 1000 * epsilon(1.)) error stop
end program
