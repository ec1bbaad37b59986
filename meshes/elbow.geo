// A bent bar of curved hexahedra and prisms side by side, with a cap of tetrahedra on the ends of the prisms.
// gmsh -3 elbow.geo
h = 0.6;
Point(1) = {1, 0, 0, h};
Point(2) = {1.8, 0, 0, h};
Point(3) = {1.8, 0.7, 0, h};
Point(4) = {1, 0.6, 0, h};
Point(5) = {1.4, 1.3, 0, h};
For i In {1:4}
  Line(i) = {i, i % 4 + 1};
EndFor
Line(5) = {3, 5};
Line(6) = {5, 4};
Curve Loop(1) = {1:4};
Curve Loop(2) = {-3, 5, 6};
Plane Surface(1) = {1};
Plane Surface(2) = {2};
Transfinite Surface{1};
Recombine Surface{1};

Point(6) = {1.4, 0.85, 0.6, h};
Line(7) = {3, 6};
Line(8) = {4, 6};
Line(9) = {5, 6};
Curve Loop(3) = {3, 8, -7};
Curve Loop(4) = {5, 9, -7};
Curve Loop(5) = {6, 8, -9};
For i In {3:5}
  Plane Surface(i) = {i};
EndFor
Surface Loop(1) = {2:5};
Volume(1) = {1};

Extrude {{0, 1, 0}, {0, 0, 0}, Pi / 4} { Surface{1, 2}; Layers{2}; Recombine; }
Mesh.ElementOrder = 2;
