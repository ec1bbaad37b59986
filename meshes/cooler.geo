// A finned aluminium cooler with two bolt holes, around a copper slug that a chip heats from below. In millimetres.
// gmsh -3 cooler.geo
SetFactory("OpenCASCADE");
Box(1) = {-24, -12, 0, 48, 24, 4};
For i In {0:3}
  Box(2 + i) = {-13 + 8 * i, -12, 4, 2, 24, 14};
EndFor
Cylinder(6) = {-19, 0, 0, 0, 0, 4, 2.5};
Cylinder(7) = {19, 0, 0, 0, 0, 4, 2.5};
Cylinder(8) = {0, 0, 0, 0, 0, 2, 7};
BooleanUnion(9) = {Volume{1}; Delete;}{Volume{2:5}; Delete;};
BooleanDifference(10) = {Volume{9}; Delete;}{Volume{6, 7}; Delete;};
BooleanFragments{Volume{8, 10}; Delete;}{}

e = 1e-3;
slug() = Volume In BoundingBox{-7 - e, -7 - e, -e, 7 + e, 7 + e, 2 + e};
body() = Volume{:};
body() -= slug();
chip() = Surface In BoundingBox{-7 - e, -7 - e, -e, 7 + e, 7 + e, e};
bolts() = Surface In BoundingBox{-22, -3, -e, -16, 3, 4 + e};
bolts() += Surface In BoundingBox{16, -3, -e, 22, 3, 4 + e};
bottom() = Surface In BoundingBox{-25, -13, -e, 25, 13, e};
air() = Abs(CombinedBoundary{Volume{:};});
air() -= {bottom(), bolts()};
bottom() -= chip();

Physical Volume("aluminium", 1) = body();
Physical Volume("copper", 2) = slug();
Physical Surface("chip", 1) = chip();
Physical Surface("bolts", 2) = bolts();
Physical Surface("air", 3) = air();
Physical Surface("bottom", 4) = bottom();

Mesh.MeshSizeMax = 6;
Mesh.MeshSizeFromCurvature = 8;
Mesh.ElementOrder = 2;
Mesh.HighOrderOptimize = 1;
