/* Rust's library takes random bytes from bcryptprimitives.dll, which Wine 8 lacks. This stands in for
   it there, and is never shipped. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return RtlGenRandom(buffer, (ULONG)length);
}
