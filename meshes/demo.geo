// A twisted, drilled plate of unstructured hexahedra. gmsh -3 demo.geo
h = 0.42;
Point(1) = {0, 0, 0, h};
Point(2) = {1.5, 0, 0, h};
Point(3) = {1.7, 0.9, 0, h};
Point(4) = {0.8, 1.4, 0, h};
Point(5) = {-0.1, 1, 0, h};
For i In {1:5}
  Line(i) = {i, i % 5 + 1};
EndFor
Point(10) = {0.75, 0.6, 0, h};
For i In {1:4}
  Point(10 + i) = {0.75 + 0.25 * Cos(i * Pi / 2), 0.6 + 0.25 * Sin(i * Pi / 2), 0, h};
EndFor
For i In {1:4}
  Circle(10 + i) = {10 + i, 10, 11 + i % 4};
EndFor
Curve Loop(1) = {1:5};
Curve Loop(2) = {11:14};
Plane Surface(1) = {1, 2};
Recombine Surface{1};
Mesh.RecombinationAlgorithm = 3;
Extrude {{0, 0, 0.6}, {0, 0, 1}, {0.75, 0.6, 0}, Pi / 12} { Surface{1}; Layers{2}; Recombine; }
