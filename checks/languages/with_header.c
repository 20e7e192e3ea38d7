/* Tests the checker as the header's own comment says to. */

#include "cases.h"
#include "checker.c"

int main(void) {
    int failures;
    SUDOKU_COUNT_FAILURES(sudoku, failures);
    return failures != 0;
}
