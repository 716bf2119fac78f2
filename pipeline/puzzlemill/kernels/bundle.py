"""Handing many arrays to a kernel as one pointer.

numba passes a tuple of arrays as some eight values an array, at every call. For the search that is 170
arguments, which double the time to compile it. numba's own structures by reference need its runtime.
"""

from dataclasses import dataclass, fields
from typing import Any, dataclass_transform

import numba
import numpy as np
from llvmlite import ir
from numba.extending import NativeValue, lower_getattr_generic, models, register_model, unbox

from puzzlemill.kernels.numba_internals import has_members

_WORD = ir.IntType(64)


class _BundleType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, name: str, members: dict[str, tuple[int, Any]]) -> None:
        """Each member has its offset in words and its type, which is None for a bundle of this same type."""
        self.members = members
        super().__init__(f"{name}({', '.join(f'{key}: {kind}' for key, (_, kind) in members.items())})")

    def type_of(self, member: str) -> Any:
        return (self.members[member][1] or self) if member in self.members else None

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        # numba makes symbols unique by other means, and the full name would make them very long.
        return self.name.partition("(")[0], ()


@dataclass_transform(frozen_default=True, eq_default=False)
@dataclass(frozen=True, eq=False, repr=False)
class Bundle:
    """A subclass is a frozen dataclass that kernels can read, of integers, contiguous arrays and bundles.

    A field that links to a bundle of the same class may be None, where kernels must not follow it.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __post_init__(self) -> None:
        words: list[int] = []
        members = {}
        for field in fields(self):
            value = getattr(self, field.name)
            is_link = value is None or type(value) is type(self)
            members[field.name] = len(words), None if is_link else numba.typeof(value)
            if isinstance(value, np.ndarray):
                assert value.flags.c_contiguous, field.name
                words += [value.ctypes.data, *value.shape]
            else:
                words.append(vars(value)["_address"] if isinstance(value, Bundle) else value or 0)
        memory, kind = np.array(words, np.int64), _BundleType(type(self).__name__, members)
        vars(self).update(_memory=memory, _address=memory.ctypes.data, _numba_type_=kind)


@register_model(_BundleType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _BundleType) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


@unbox(_BundleType)  # type: ignore[untyped-decorator]
def _unbox(_kind: _BundleType, bundle: Any, boxing: Any) -> Any:
    address = boxing.pyapi.object_getattr_string(bundle, "_address")
    pointer = boxing.builder.inttoptr(boxing.pyapi.long_as_longlong(address), _WORD.as_pointer())
    boxing.pyapi.decref(address)
    return NativeValue(pointer)


has_members(_BundleType, _BundleType.type_of)


@lower_getattr_generic(_BundleType)  # type: ignore[untyped-decorator]
def _read_member(context: Any, builder: Any, kind: _BundleType, bundle: Any, member: str) -> Any:
    offset, wanted = kind.members[member][0], kind.type_of(member)

    def word(index: int) -> Any:
        value = builder.load(builder.gep(bundle, [_WORD(offset + index)]))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(wanted, _BundleType):
        return builder.inttoptr(word(0), _WORD.as_pointer())
    if not isinstance(wanted, numba.types.Array):
        return word(0)
    model, item = context.data_model_manager[wanted], context.get_data_type(wanted.dtype)
    array = model.set(
        builder, model.get_value_type()(None), builder.inttoptr(word(0), item.as_pointer()), "data"
    )
    size, itemsize = _WORD(1), _WORD(context.get_abi_sizeof(item))
    for axis in reversed(range(wanted.ndim)):
        length = word(1 + axis)
        array = builder.insert_value(array, length, [model.get_field_position("shape"), axis])
        stride = builder.mul(size, itemsize)
        array = builder.insert_value(array, stride, [model.get_field_position("strides"), axis])
        size = builder.mul(size, length)
    return model.set(builder, model.set(builder, array, size, "nitems"), itemsize, "itemsize")
