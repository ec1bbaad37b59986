! QFunctions, contexts and operators, around the mass matrix of one element with its nodes at its points.

! v = ctx(1) w u, which fails if ctx(1) is negative.
subroutine scaled(ctx, q, u, w, u3, u4, u5, u6, u7, u8, u9, u10, u11, u12, u13, u14, u15, u16, &
                  v, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, ierr)
  integer :: q, ierr
  real :: ctx(1), u(q), w(q), v(q)
  v = ctx(1) * w * u
  if (ctx(1) < 0) ierr = 1
end subroutine

program operators
  use checks
  implicit none
  external scaled
  integer, parameter :: n = ceed_null, none = ceed_qfunction_none, now = ceed_request_immediate
  real, parameter :: linear(6) = [1., 0., .5, .5, 0., 1.]
  integer :: qf, other, ctx, mass, op, r, coarse_r, b, coarse_b, x, y, ones, level(3), i
  integer(8) :: offset
  real :: base(1)
  logical :: has_failed

  call ceedinit('/cpu/self', ceed, err)
  x = vector_from([1., 2., 3.])
  y = vector_from([0., 0., 0.])
  ones = vector_from([1., 1., 1.])

  call ceedqfunctioncreateinteriorbyname(ceed, 'MassApply', other, err)
  call evaluate(other)
  call check_vector(y, [1., 4., 9.], 'the gallery')
  call ceedqfunctiondestroy(other, err)
  call ceedqfunctioncreateidentity(ceed, 1, ceed_eval_none, ceed_eval_none, other, err)
  call evaluate(other)
  call check_vector(y, [1., 2., 3.], 'the identity')
  call ceedqfunctiondestroy(other, err)
  call ceedqfunctioncreateinterior(ceed, 1, scaled, '', other, err)
  do i = 1, 17
    call check(.true., 'sixteen fields')
    call ceedqfunctionaddinput(other, achar(64 + i), 1, ceed_eval_none, err)
  end do
  call refused(1, 'a seventeenth field')
  call ceedqfunctiondestroy(other, err)

  call ceedqfunctioncreateinterior(ceed, 1, scaled, 'scaled.h:Scaled', qf, err)
  call ceedqfunctionaddinput(qf, 'u', 1, ceed_eval_interp, err)
  call ceedqfunctionaddinput(qf, 'w', 1, ceed_eval_weight, err)
  call ceedqfunctionaddoutput(qf, 'v', 1, ceed_eval_interp, err)
  call ceedqfunctioncontextcreate(ceed, ctx, err)
  call ceedqfunctioncontextsetdata(ctx, ceed_mem_host, ceed_copy_values, 1, [7., -1.], 1_8, err)
  call ceedqfunctionsetcontext(qf, ctx, err)
  call ceedqfunctionsetcontext(qf, x, err)
  call refused(1, 'a handle that is no context')
  call evaluate(qf)
  has_failed = err /= 0
  call ceedqfunctioncontextgetdata(ctx, ceed_mem_host, base, offset, err)
  call check(has_failed, 'a function that fails')
  call poke(base, offset, 3.)
  call ceedqfunctioncontextrestoredata(ctx, base, offset, err)
  call evaluate(qf)
  call check_vector(y, [3., 12., 27.], 'a function with a context')

  call ceedelemrestrictioncreate(ceed, 1, 3, 1, 1, 3, ceed_mem_host, ceed_copy_values, [0, 1, 2], r, err)
  call ceedbasiscreatetensorh1lagrange(ceed, 1, 1, 3, 3, ceed_gauss_lobatto, b, err)
  call ceedoperatorcreate(ceed, qf, none, none, mass, err)
  call ceedoperatorsetfield(mass, 'u', r, b, ceed_vector_active, err)
  call ceedoperatorsetfield(mass, 'w', ceed_elemrestriction_none, b, ceed_vector_none, err)
  call ceedoperatorsetfield(mass, 'v', r, b, ceed_vector_active, err)
  call ceedoperatorapply(mass, x, y, now, err)
  call check_vector(y, [1., 8., 3.], 'apply')
  call ceedoperatorcreatecomposite(ceed, op, err)
  call ceedoperatorcompositeaddsub(op, mass, err)
  call ceedoperatorapplyadd(op, x, y, now, err)
  call check_vector(y, [2., 16., 6.], 'a composite')
  call ceedoperatordestroy(op, err)

  call ceedoperatorlinearassemblediagonal(mass, y, now, err)
  call check_vector(y, [1., 4., 1.], 'the diagonal')
  call ceedoperatorlinearassembleqfunction(mass, other, coarse_r, now, err)
  call check_vector(other, [1., 4., 1.], 'the assembled function')
  call ceedvectordestroy(other, err)
  call ceedelemrestrictiondestroy(coarse_r, err)
  call ceedoperatorcreatefdmelementinverse(mass, op, now, err)
  call ceedoperatorapply(op, y, x, now, err)
  call check_vector(x, [1., 1., 1.], 'the inverse')
  call ceedoperatordestroy(op, err)

  call ceedelemrestrictioncreate(ceed, 1, 2, 1, 1, 2, ceed_mem_host, ceed_copy_values, [0, 1], coarse_r, err)
  call ceedbasiscreatetensorh1lagrange(ceed, 1, 1, 2, 3, ceed_gauss_lobatto, coarse_b, err)
  call ceedoperatormultigridlevelcreate(mass, ones, coarse_r, coarse_b, level(1), level(2), level(3), err)
  call check_level()
  call ceedoperatormultigridlevelcreatetensorh1(mass, ones, coarse_r, coarse_b, linear, level(1), level(2), level(3), err)
  call check_level()
  call ceedoperatormultigridlevelcreateh1(mass, ones, coarse_r, coarse_b, linear, level(1), level(2), level(3), err)
  call check_level()

  call ceedqfunctioncontextsetnumviewtabs(ctx, 1, err)
  call ceedqfunctioncontextview(ctx, err)
  call ceedqfunctioncontextdestroy(ctx, err)
  call ceedqfunctionsetnumviewtabs(qf, 1, err)
  call ceedqfunctionview(qf, err)
  call ceedoperatorsetname(mass, 'mass', err)
  call ceedoperatorsetnumviewtabs(mass, 1, err)
  call ceedoperatorview(mass, err)
  call ceedqfunctiondestroy(qf, err)
  call ceedoperatordestroy(mass, err)
  call ceedelemrestrictiondestroy(r, err)
  call ceedelemrestrictiondestroy(coarse_r, err)
  call ceedbasisdestroy(b, err)
  call ceedbasisdestroy(coarse_b, err)
  call ceedvectordestroy(x, err)
  call ceedvectordestroy(y, err)
  call ceedvectordestroy(ones, err)
  call ceeddestroy(ceed, err)
contains
  subroutine evaluate(f)
    integer, intent(in) :: f
    call ceedqfunctionapply(f, 3, x, x, n, n, n, n, n, n, n, n, n, n, n, n, n, n, &
                            y, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, err)
  end subroutine

  subroutine check_level()
    integer :: u, v, k
    call check(.true., 'a multigrid level')
    u = vector_from([2., 4.])
    v = vector_from([0., 0.])
    call ceedoperatorapply(level(1), u, v, now, err)
    call check_vector(v, [8., 10.], 'the coarse operator')
    call ceedoperatorapply(level(2), u, y, now, err)
    call check_vector(y, [2., 3., 4.], 'prolongation')
    call ceedoperatorapply(level(3), y, v, now, err)
    call check_vector(v, [3.5, 5.5], 'restriction')
    do k = 1, 3
      call ceedoperatordestroy(level(k), err)
    end do
    call ceedvectordestroy(u, err)
    call ceedvectordestroy(v, err)
  end subroutine
end program
