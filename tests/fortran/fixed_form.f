C     The header in fixed form.
      program fixed
      use checks, only: check, refused, ceed, err
      implicit none
      include 'ceedf.h'
      integer sum, inner

      call ceedinit('/cpu/self'//char(0)//'ignored', ceed, err)
      call check(ceed_basis_none .eq. -8, 'init')
      call ceedoperatorcreatecomposite(ceed, sum, err)
      call check(sum .ge. 0, 'a composite')
      inner = ceed_null
      call ceedoperatorcompositeaddsub(sum, inner, err)
      call refused(1, 'a member that is null')
      call ceedoperatordestroy(sum, err)
      call ceeddestroy(ceed, err)
      call check(ceed .eq. ceed_null, 'destroy')
      end
