"""Types and builders for the `rc` dialect."""

from collections.abc import Iterable, Mapping
from typing import Self

from .. import _ir, ir
from ..ir._attribute_builders import as_attribute as _as_attribute
from ..ir._context import expect as _expect
from ..ir._context import resolve_context as _resolve_context
from ..ir._types import Singleton as _Singleton
from . import _rc_ops_gen as _gen
from ._ods_common import Operand, Place, get_default_loc_context
from ._rc_ops_gen import *  # noqa: F403


class ArrayType(ir.Type):
    @classmethod
    def get(cls, element_type: ir.Type) -> Self:
        handle = _ir.Type.array(_expect(element_type, ir.Type)._handle)
        return cls._wrap(element_type.context, handle)

    @property
    def element_type(self) -> ir.Type:
        return self._part(self._handle.array_element())


class CellType(ir.Type):
    @classmethod
    def get(cls, element_type: ir.Type) -> Self:
        handle = _ir.Type.cell(_expect(element_type, ir.Type)._handle)
        return cls._wrap(element_type.context, handle)

    @property
    def element_type(self) -> ir.Type:
        return self._part(self._handle.cell_element())


class ClosureType(ir.Type):
    @classmethod
    def get(cls, signature: ir.FunctionType) -> Self:
        handle = _ir.Type.closure(_expect(signature, ir.Type)._handle)
        return cls._wrap(signature.context, handle)

    @property
    def signature(self) -> ir.FunctionType:
        return ir.FunctionType._wrap(self._context, self._handle.signature())


class RefType(ir.Type):
    """A variant on the heap. `declaration` is the name of an `rc.type`."""

    @classmethod
    def get(cls, declaration: str, context: ir.Context | None = None) -> Self:
        context = _resolve_context(context)
        return cls._wrap(context, _ir.Type.ref(context._handle, declaration))

    @property
    def declaration(self) -> str:
        return self._handle.ref_declaration().decode()


class ValueType(ir.Type):
    """A variant that is not on the heap."""

    @classmethod
    def get(cls, declaration: str, context: ir.Context | None = None) -> Self:
        context = _resolve_context(context)
        return cls._wrap(context, _ir.Type.value(context._handle, declaration))

    @property
    def declaration(self) -> str:
        return self._handle.value_declaration().decode()


class AnyType(_Singleton):
    _spelling = "!rc.any"


class RuntimeAttr(ir.Attribute):
    """A foreign runtime, which `parse` makes."""


class ForeignType(ir.Type):
    @classmethod
    def get(cls, runtime: RuntimeAttr) -> Self:
        return cls.parse(f"!rc.foreign<{runtime}>", _expect(runtime, RuntimeAttr).context)

    @property
    def runtime(self) -> RuntimeAttr:
        return RuntimeAttr._wrap(self._context, self._handle.runtime())


@ir.register_operation(_gen._Dialect, replace=True)
class TypeOp(_gen.TypeOp):
    """`TypeOp("List", {"Nil": [], "Cons": [i64, RefType.get("List")]})`."""

    def __init__(
        self,
        name: str,
        constructors: Mapping[str, Iterable[ir.Type]],
        *,
        finalizer: str | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        types = [[_expect(it, ir.Type) for it in fields] for fields in constructors.values()]
        fields = _as_attribute(types, get_default_loc_context(loc))
        super().__init__(name, list(constructors), fields, finalizer=finalizer, loc=loc, ip=ip)

    @property
    def constructors(self) -> dict[str, list[ir.Type]]:
        return {
            ir.StringAttr(name).value: [ir.TypeAttr(it).value for it in ir.ArrayAttr(fields)]
            for name, fields in zip(self.names, self.fields, strict=True)
        }

    @property
    def ref_type(self) -> RefType:
        return RefType.get(self.sym_name.value, self.context)

    @property
    def value_type(self) -> ValueType:
        return ValueType.get(self.sym_name.value, self.context)


@ir.register_operation(_gen._Dialect, replace=True)
class MatchOp(_gen.MatchOp):
    """`cases` gives the types of the fields by constructor, as `TypeOp.constructors` does.

    Each case starts as an empty block, whose arguments are the fields.
    """

    def __init__(
        self,
        results: Iterable[ir.Type],
        object: Operand,
        cases: Mapping[str, Iterable[ir.Type]],
        *,
        has_default: bool = False,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        arms = [[_expect(it, ir.Type) for it in fields] for fields in cases.values()]
        arms += [[]] if has_default else []
        super().__init__(results, object, list(cases), len(arms), loc=loc, ip=ip)
        for region, fields in zip(self.regions, arms, strict=True):
            region.blocks.append(*fields)

    def case_block(self, constructor: str) -> ir.Block:
        names = [ir.StringAttr(it).value for it in self.cases]
        if constructor not in names:
            raise KeyError(constructor)
        return self.regions[names.index(constructor)].blocks[0]

    @property
    def default_block(self) -> ir.Block:
        return self.regions[len(self.cases)].blocks[0]


type_ = TypeOp
match = MatchOp


def retain(object: Operand, *, loc: ir.Location | None = None, ip: Place = None) -> _gen.RetainOp:
    """A plain retain. `RetainOp` also makes one that forwards its operand."""
    return _gen.RetainOp(None, object, loc=loc, ip=ip)
