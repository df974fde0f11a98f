"""Pare beside other packages that use MLIR or LLVM."""

import numpy as np
import pytest
from xdsl.builder import ImplicitBuilder
from xdsl.dialects import arith, builtin, func, memref

import pare

GET = """
func.func @get(%a: memref<?xf64>, %i: index) -> f64 {
  %x = memref.load %a[%i] : memref<?xf64>
  return %x : f64
}"""


def test_module_of_xdsl():
    vector = builtin.MemRefType(builtin.f64, [4])
    function = func.FuncOp("squared", ((vector, builtin.IndexType()), (builtin.f64,)))
    with ImplicitBuilder(function.body) as (values, position):
        element = memref.LoadOp.get(values, [position])
        func.ReturnOp(arith.MulfOp(element, element))

    program = pare.compile(str(builtin.ModuleOp([function])))
    assert program.squared(np.arange(4.0), 3) == 9
    with pytest.raises(pare.CheckError):
        program.squared(np.arange(4.0), 4)


USE = {
    "pare": f"""
import pare
get = pare.compile({GET!r}).get
try:
    get(values, 4)
except pare.CheckError:
    print(get(values, 3))
""",
    "numba": """
import numba
print(numba.njit(parallel=True)(lambda a: a.sum())(values))
""",
}


@pytest.mark.parametrize("order", [["pare", "numba"], ["numba", "pare"]], ids="-".join)
def test_beside_numba(run_python, order):
    code = "import numpy\nvalues = numpy.arange(4.0)\n" + "".join(USE[name] for name in 2 * order)
    assert run_python(code).split() == [{"pare": "3.0", "numba": "6.0"}[name] for name in 2 * order]
