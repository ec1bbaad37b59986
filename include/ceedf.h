! Another name for ceed/fortran.h.
      include 'ceed/fortran.h'
