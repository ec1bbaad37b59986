! Quadrature, and each kind of basis.
program bases
  use checks
  implicit none
  real, parameter :: interp(4) = [1., 2., 3., 4.], derivative(2) = [5., 6.], point(2) = [.25, .25], weight(1) = [.5]
  integer :: b, u, v, nodes, points
  integer(8) :: offset
  real :: x(2), w(2), base(1), matrix(4)

  call ceedinit('/cpu/self', ceed, err)
  call ceedgaussquadrature(2, x, w, err)
  call check(near([3 * x * abs(x), w], [-1., 1., 1., 1.]), 'Gauss points')
  call ceedlobattoquadrature(2, x, w, err)
  call check(near([x, w], [-1., 1., 1., 1.]), 'Lobatto points')
  u = vector_from([1., 10.])
  v = vector_from([0., 0.])

  call ceedbasiscreatetensorh1(ceed, 1, 1, 2, 1, interp, derivative, point, weight, b, err)
  call ceedbasisapply(b, 1, ceed_notranspose, ceed_eval_weight, ceed_vector_none, v, err)
  call check_vector(v, weight, 'weights')
  call gives(ceed_eval_interp, [21.], 'a tensor basis')
  call ceedbasiscreateh1(ceed, ceed_triangle, 1, 2, 1, derivative, interp, point, weight, b, err)
  call gives(ceed_eval_grad, [21., 43.], 'H1')
  call ceedbasiscreatehdiv(ceed, ceed_triangle, 1, 2, 1, interp, derivative, point, weight, b, err)
  call gives(ceed_eval_div, [65.], 'H(div)')
  call ceedbasiscreatehcurl(ceed, ceed_triangle, 1, 2, 1, interp, derivative, point, weight, b, err)
  call ceedbasisgetnumnodes(b, nodes, err)
  call ceedbasisgetnumquadraturepoints(b, points, err)
  call check(nodes == 2 .and. points == 1, 'counts')
  call gives(ceed_eval_curl, [65.], 'H(curl)')

  call ceedbasiscreatetensorh1lagrange(ceed, 1, 1, 2, 2, ceed_gauss_lobatto, b, err)
  call ceedbasisgetinterp1d(b, base, offset, err)
  call check(near(window(base, offset, 4), [1., 0., 0., 1.]), 'interp')
  call ceedbasisgetgrad1d(b, base, offset, err)
  call check(near(window(base, offset, 4), [-.5, .5, -.5, .5]), 'grad')
  call ceedbasisgetqref(b, base, offset, err)
  call check(near(window(base, offset, 2), [-1., 1.]), 'points')
  call ceedbasisgetcollocatedgrad(b, matrix, err)
  call check(near(matrix, [-.5, .5, -.5, .5]), 'collocated grad')
  call ceedbasissetnumviewtabs(b, 1, err)
  call ceedbasisview(b, err)
  call gives(ceed_eval_grad, [4.5, 4.5], 'Lagrange')
  call ceedvectordestroy(u, err)
  call ceedvectordestroy(v, err)
  call ceeddestroy(ceed, err)
contains
  subroutine gives(mode, expected, what)
    integer, intent(in) :: mode
    real, intent(in) :: expected(:)
    character(*), intent(in) :: what
    call ceedbasisapply(b, 1, ceed_notranspose, mode, u, v, err)
    call check_vector(v, expected, what)
    call ceedbasisdestroy(b, err)
  end subroutine
end program
