"""Derives the C signatures of the kernel's functions from their annotations."""

import ast
from dataclasses import dataclass

C_TYPES = {
    "None": "void",
    "bool": "bint",
    "bint": "bint",
    "cython.bint": "bint",
    "float": "double",
    "cython.float": "float",
    "cython.int": "int",
    "cython.uint": "unsigned int",
    "cython.Py_ssize_t": "Py_ssize_t",
    "cython.p_void": "void*",
    "cython.p_const_void": "const void*",
    "cython.p_int": "int*",
    "cython.p_uchar": "unsigned char*",
    "cython.p_double": "double*",
}


@dataclass
class Signature:
    """No kernel function raises or needs the GIL."""

    name: str
    result: str
    parameters: str
    types: set[str]  # the structs and other types that a header must cimport to declare it

    def declaration(self, c_name: str = "") -> str:
        alias = f' "{c_name}"' if c_name else ""
        return f"{self.result} {self.name}{alias}({self.parameters}) noexcept nogil"


def c_type(annotation: ast.expr | None, types: set[str]) -> str:
    """Adds to `types` the name that the annotation takes from an import, if any."""
    text = "nothing" if annotation is None else ast.unparse(annotation)
    if text in C_TYPES:
        return C_TYPES[text]
    if isinstance(annotation, ast.Subscript) and ast.unparse(annotation.value) == "pointer":
        return c_type(annotation.slice, types) + "*"
    if isinstance(annotation, ast.Name) and text != "int":
        types.add(text)
        return text
    raise ValueError(f"an annotation of {text} gives no C type")


def signature_of(function: ast.FunctionDef, module: str) -> Signature:
    types: set[str] = set()
    try:
        parameters = ", ".join(f"{c_type(each.annotation, types)} {each.arg}" for each in function.args.args)
        return Signature(function.name, c_type(function.returns, types), parameters, types)
    except ValueError as error:
        raise SystemExit(f"{module}.{function.name}: {error}") from None
