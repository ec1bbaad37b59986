! Constants of the Fortran interface, valid in fixed and free form.
! Include this in each program unit, after any 'implicit none'.

! Memory types
      integer ceed_mem_host
      parameter (ceed_mem_host = 0)
      integer ceed_mem_device
      parameter (ceed_mem_device = 1)

! Precisions
      integer ceed_scalar_fp32
      parameter (ceed_scalar_fp32 = 0)
      integer ceed_scalar_fp64
      parameter (ceed_scalar_fp64 = 1)

! Copy modes
      integer ceed_copy_values
      parameter (ceed_copy_values = 0)
      integer ceed_use_pointer
      parameter (ceed_use_pointer = 1)
      integer ceed_own_pointer
      parameter (ceed_own_pointer = 2)

! Requests, and the value of a destroyed handle
      integer ceed_request_immediate
      parameter (ceed_request_immediate = -1)
      integer ceed_request_ordered
      parameter (ceed_request_ordered = -2)
      integer ceed_null
      parameter (ceed_null = -3)

! Norms
      integer ceed_norm_1
      parameter (ceed_norm_1 = 0)
      integer ceed_norm_2
      parameter (ceed_norm_2 = 1)
      integer ceed_norm_max
      parameter (ceed_norm_max = 2)

! In place of an array of strides: the library chooses
      integer ceed_strides_backend
      parameter (ceed_strides_backend = -4)

! Directions
      integer ceed_notranspose
      parameter (ceed_notranspose = 0)
      integer ceed_transpose
      parameter (ceed_transpose = 1)

! Evaluation modes
      integer ceed_eval_none
      parameter (ceed_eval_none = 0)
      integer ceed_eval_interp
      parameter (ceed_eval_interp = 1)
      integer ceed_eval_grad
      parameter (ceed_eval_grad = 2)
      integer ceed_eval_div
      parameter (ceed_eval_div = 4)
      integer ceed_eval_curl
      parameter (ceed_eval_curl = 8)
      integer ceed_eval_weight
      parameter (ceed_eval_weight = 16)

! Quadrature rules
      integer ceed_gauss
      parameter (ceed_gauss = 0)
      integer ceed_gauss_lobatto
      parameter (ceed_gauss_lobatto = 1)

! Element shapes (existing programs use the spelling ceed_pryamid)
      integer ceed_line
      parameter (ceed_line = 65536)
      integer ceed_triangle
      parameter (ceed_triangle = 131073)
      integer ceed_quad
      parameter (ceed_quad = 131074)
      integer ceed_tet
      parameter (ceed_tet = 196611)
      integer ceed_pryamid
      parameter (ceed_pryamid = 196612)
      integer ceed_prism
      parameter (ceed_prism = 196613)
      integer ceed_hex
      parameter (ceed_hex = 196614)

! In place of handles
      integer ceed_vector_active
      parameter (ceed_vector_active = -5)
      integer ceed_vector_none
      parameter (ceed_vector_none = -6)
      integer ceed_elemrestriction_none
      parameter (ceed_elemrestriction_none = -7)
      integer ceed_basis_none
      parameter (ceed_basis_none = -8)
      integer ceed_qfunction_none
      parameter (ceed_qfunction_none = -9)
