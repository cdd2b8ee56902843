"""The lint of the C finds each kind of thing that MSVC would refuse, or would compile to another meaning."""

import runpy
from pathlib import Path

import pytest

check_c = runpy.run_path(Path(__file__).parents[2] / "tools" / "check_c.py")
if not check_c["is_installed"]():
    pytest.skip("needs clang and MinGW's headers", allow_module_level=True)
compiler = pytest.importorskip("Cython.Compiler.Main")


@pytest.fixture(scope="module")
def clang(tmp_path_factory):
    return check_c["set_up_clang"](tmp_path_factory.mktemp("clang"))


@pytest.fixture
def module_faults(clang, tmp_path):
    def faults(code):
        module = tmp_path / "abut" / "trial.pyx"
        module.parent.mkdir()
        module.with_name("__init__.py").touch()
        module.write_text(code)
        generated = compiler.compile(str(module), language_level=3, compiler_directives={"infer_types": True}).c_file
        return sorted(check_c["module_faults"](clang, Path(generated)))

    return faults


@pytest.fixture
def header_faults(clang, tmp_path):
    def faults(code):
        header = tmp_path / "trial.h"
        header.write_text(f"#ifndef TRIAL_H\n#define TRIAL_H\n{code}\n#endif\n")
        return sorted(check_c["header_faults"](clang, [header], tmp_path))

    return faults


def class_with(method):
    return f"cimport cython\n@cython.auto_pickle(False)\ncdef class Members:\n    cdef void {method}(self): pass\n"


def test_a_sound_module_passes(module_faults):
    assert module_faults(class_with("_depart")) == []


@pytest.mark.parametrize("name", ["_leave", "_try", "_except", "_based", "_int8"])
def test_a_method_named_like_a_keyword_is_found(module_faults, name):
    assert any(
        fault.startswith("abut/trial.pyx:") and f"(*{name})" in fault for fault in module_faults(class_with(name))
    )


def test_a_field_named_like_a_macro_of_windows_is_found(module_faults):
    code = "cdef struct Key:\n    int DELETE\ndef read():\n    cdef Key key\n    key.DELETE = 1\n"
    assert any("DELETE" in fault for fault in module_faults(code))


def test_an_inferred_long_and_a_narrowing_are_found(module_faults):
    long, narrowing = module_faults(
        "def one():\n    count = 1\n    return count\ncdef int cut(long long a):\n    return a\n"
    )
    assert long == "abut/trial.pyx:1: `count` is inferred to be a C long"
    assert narrowing.startswith("abut/trial.pyx:5: implicit conversion loses integer precision")


@pytest.mark.parametrize(
    "code",
    [
        "#if defined(_MSC_VER) && !defined(__GNUC__) && !defined(__clang__)\n#error in the branch for MSVC\n#endif",
        "int bit(void) { return _BitScanMisspelt(); }",
        "int bit(unsigned bits) { return __builtin_ctz(bits); }",
        "__attribute__((noinline)) void far_away(void);",
        "__int128 wide;",
        "int first(int count) { int room[count]; return room[0] = 0; }",
        "void *next(void *place) { return place + 1; }",
        "int one(void) { return ({ 1; }); }",
        "long cut(int64_t count) { return count; }",
    ],
)
def test_a_fault_in_a_header_is_found(header_faults, code):
    faults = header_faults(code)
    assert faults and all("trial.h:" in fault for fault in faults)


def test_a_header_may_keep_a_branch_for_gcc(header_faults):
    assert header_faults("#ifdef __GNUC__\n__attribute__((noinline))\n#endif\nvoid far_away(void);") == []
