/* tools/check_c.py puts this before each file, to make clang read it as MSVC would.
 * MinGW's headers stand in for Microsoft's. They need GCC's dialect, so they all come before the change of compiler. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <intrin.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <wchar.h>

#include "abut/_kernel/base/threads.h" /* for windows.h, whose macros take many common names */

#undef __GNUC__
#undef __clang__
#undef __forceinline /* MinGW hides the keyword behind a macro */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

/* MSVC has these keywords too, as old spellings of those with two underscores. No version of clang knows them all. */
#pragma GCC poison _alignof _asm _assume _based _cdecl _declspec _except _export _far _fastcall _finally _forceinline
#pragma GCC poison _fortran _huge _inline _int8 _int16 _int32 _int64 _leave _multiple_inheritance _near _pascal _pragma
#pragma GCC poison _ptr32 _ptr64 _restrict _single_inheritance _sptr _stdcall _syscall _thiscall _try _unaligned _uptr
#pragma GCC poison _uuidof _vectorcall _virtual_inheritance _w64
