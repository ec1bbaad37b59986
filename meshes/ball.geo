// An eighth of a ball in curved tetrahedra. gmsh -3 ball.geo
h = 0.6;
Point(1) = {1, 0, 0, h};
Point(2) = {0, 1, 0, h};
Point(3) = {0, 0, 1, h};
Point(4) = {0, 0, 0, h};
For i In {1:3}
  Line(i) = {4, i};
  Circle(3 + i) = {i, 4, i % 3 + 1};
EndFor
For i In {1:3}
  Curve Loop(i) = {i, 3 + i, -(i % 3 + 1)};
  Plane Surface(i) = {i};
EndFor
Curve Loop(4) = {4:6};
Surface(4) = {4} In Sphere {4};
Surface Loop(1) = {1:4};
Volume(1) = {1};
Mesh.ElementOrder = 2;
