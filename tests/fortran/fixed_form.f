C     The header in fixed form, and the routines of earlier versions.
      program fixed
      use checks, only: check, near, refused, ceed, err
      implicit none
      include 'ceedf.h'
      integer sum, inner
      real a(4), b(4), r(4), x(4), tau(2), lambda(2)

      call ceedinit('/cpu/self'//char(0)//'ignored', ceed, err)
      call check(ceed_basis_collocated .eq. ceed_basis_none, 'init')

      a = (/ 3., 1., 4., 2. /)
      call ceedqrfactorization(ceed, a, tau, 2, 2, err)
      r = (/ a(1), a(2), 0., a(4) /)
      call ceedhouseholderapplyq(r, a, tau, ceed_notranspose,
     &                           2, 2, 2, 2, 1, err)
      call check(near(r, (/ 3., 1., 4., 2. /)), 'Q R')

      a = (/ 2., 1., 1., 2. /)
      b = (/ 2., 0., 0., 2. /)
      call ceedsimultaneousdiagonalization(ceed, a, b, x, lambda, 2,
     &                                     err)
      call check(near(lambda, (/ .5, 1.5 /)), 'a pencil')
      call ceedsymmetricschurdecomposition(ceed, a, lambda, 2, err)
      call check(near(abs(lambda - 2), (/ 1., 1. /)), 'eigenvalues')

      call ceedcompositeoperatorcreate(ceed, sum, err)
      call check(sum .ge. 0, 'a composite')
      inner = ceed_null
      call ceedcompositeoperatoraddsub(sum, inner, err)
      call refused(1, 'a member that is null')
      call ceedoperatorapplyjacobian(sum, 0, 0, 0, 0, 0, err)
      call refused(-3, 'a Jacobian')
      call ceedoperatordestroy(sum, err)
      call ceeddestroy(ceed, err)
      call check(ceed .eq. ceed_null, 'destroy')
      end
