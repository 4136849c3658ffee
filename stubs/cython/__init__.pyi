"""Cython's pure-Python mode, as far as the core uses it: C's numbers are checked as Python's."""

import builtins
from contextlib import AbstractContextManager
from typing import Any, Literal, TypeAlias, TypeVar

_Type = TypeVar("_Type")

bint: TypeAlias = builtins.bool
schar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float
p_ulonglong: TypeAlias = list[builtins.int]
Py_ssize_t: TypeAlias = builtins.int
p_schar: TypeAlias = list[builtins.int]
p_uchar: TypeAlias = list[builtins.int]
p_short: TypeAlias = list[builtins.int]
p_ushort: TypeAlias = list[builtins.int]
p_int: TypeAlias = list[builtins.int]
p_double: TypeAlias = list[builtins.float]
p_float: TypeAlias = list[builtins.float]

NULL: Any
gil: AbstractContextManager[None, Literal[False]]
nogil: AbstractContextManager[None, Literal[False]]

def address(variable: object) -> Any: ...
def sizeof(variable: object) -> builtins.int: ...
def cast(kind: type[_Type], value: object) -> _Type: ...
def declare(kind: str, value: object = ...) -> Any: ...
