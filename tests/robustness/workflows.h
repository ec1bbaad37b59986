// Whole jobs, from making objects to destroying them, which between them use every part of the library.
#pragma once

#include "operators/fixture.h"

// Each gives a number that depends on all that it computed.
typedef double (*Workflow)(Ceed ceed);

double OpenAndUseVectors(Ceed ceed);
double ApplyPartsAlone(Ceed ceed);
double ApplyAndAssembleTensor(Ceed ceed);
double ApplyToManyElements(Ceed ceed);
double ApplyAndAssembleDense(Ceed ceed);
double ApplyAndAssembleAtPoints(Ceed ceed);
double ApplyAndAssembleComposite(Ceed ceed);
double AddThroughLaterMembers(Ceed ceed);
double Precondition(Ceed ceed);

double Checksum(CeedVector vector);
