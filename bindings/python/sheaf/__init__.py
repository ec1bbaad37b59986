"""Matrix-free high-order finite element operators on CPUs and GPUs. Start from a Ceed, which makes everything else."""

from . import _library
from ._device import DeviceArray as DeviceArray
from ._library import Error as Error
from ._library import get_include as get_include
from .basis import Basis as Basis
from .basis import BasisH1 as BasisH1
from .basis import BasisHcurl as BasisHcurl
from .basis import BasisHdiv as BasisHdiv
from .basis import BasisTensorH1 as BasisTensorH1
from .basis import BasisTensorH1Lagrange as BasisTensorH1Lagrange
from .ceed import Ceed as Ceed
from .constants import *
from .context import QFunctionContext as QFunctionContext
from .csr import Csr as Csr
from .fusion import Dot as Dot
from .fusion import Update as Update
from .fusion import fuse as fuse
from .operators import CompositeOperator as CompositeOperator
from .operators import Operator as Operator
from .operators import OperatorAtPoints as OperatorAtPoints
from .operators import OperatorBase as OperatorBase
from .qfunction import IdentityQFunction as IdentityQFunction
from .qfunction import QFunction as QFunction
from .qfunction import QFunctionBase as QFunctionBase
from .qfunction import QFunctionByName as QFunctionByName
from .qfunction import QFunctionFromText as QFunctionFromText
from .restriction import BlockedRestriction as BlockedRestriction
from .restriction import Restriction as Restriction
from .restriction_kinds import BlockedCurlOrientedElemRestriction as BlockedCurlOrientedElemRestriction
from .restriction_kinds import BlockedElemRestriction as BlockedElemRestriction
from .restriction_kinds import BlockedOrientedElemRestriction as BlockedOrientedElemRestriction
from .restriction_kinds import BlockedStridedElemRestriction as BlockedStridedElemRestriction
from .restriction_kinds import CurlOrientedElemRestriction as CurlOrientedElemRestriction
from .restriction_kinds import ElemRestriction as ElemRestriction
from .restriction_kinds import ElemRestrictionAtPoints as ElemRestrictionAtPoints
from .restriction_kinds import OrientedElemRestriction as OrientedElemRestriction
from .restriction_kinds import StridedElemRestriction as StridedElemRestriction
from .sparse import SparseMatrix as SparseMatrix
from .vector import Vector as Vector

__version__ = _library.decode(_library.lib.SheafGetVersion())
