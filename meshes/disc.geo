// A disc of curved triangles round a square of quadrilaterals. gmsh -2 disc.geo
h = 0.55;
Point(9) = {0, 0, 0, h};
For i In {1:4}
  Point(i) = {Cos(i * Pi / 2), Sin(i * Pi / 2), 0, h};
  Point(4 + i) = {0.55 * Cos(i * Pi / 2 + 0.3), 0.55 * Sin(i * Pi / 2 + 0.3), 0, h};
EndFor
For i In {1:4}
  Circle(i) = {i, 9, i % 4 + 1};
  Line(4 + i) = {4 + i, 5 + i % 4};
EndFor
Curve Loop(1) = {1:4};
Curve Loop(2) = {5:8};
Plane Surface(1) = {1, 2};
Plane Surface(2) = {-2};  // clockwise, so its elements are mirrored
Recombine Surface{2};
Mesh.ElementOrder = 2;
