// A quarter of a pipe in hexahedra, continued in tetrahedra, between which Gmsh puts pyramids. It is of third order.
// gmsh -3 joint.geo
h = 1.2;
Point(1) = {0, 0, 0, h};
Point(2) = {1, 0, 0, h};
Point(3) = {2, 0, 0, h};
Point(4) = {0, 2, 0, h};
Point(5) = {0, 1, 0, h};
Line(1) = {2, 3};
Circle(2) = {3, 1, 4};
Line(3) = {4, 5};
Circle(4) = {5, 1, 2};
Curve Loop(1) = {1:4};
Plane Surface(1) = {1};
Transfinite Curve{1, 3} = 2;
Transfinite Curve{2, 4} = 4;
Transfinite Surface{1};
Recombine Surface{1};
below() = Extrude {0, 0, -0.7} { Surface{1}; Layers{1}; Recombine; };
above() = Extrude {0, 0, 1} { Surface{1}; };

Physical Volume("below", 1) = below(1);
Physical Volume("above", 2) = above(1);
Physical Surface("joint", 1) = 1;
Physical Surface("bore", 2) = {below(5), above(5)};
Physical Surface("top", 3) = above(0);
Physical Curve("seam", 1) = 2;
Physical Point("corner", 1) = 3;
Mesh.ElementOrder = 3;
