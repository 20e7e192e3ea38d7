/* Tests the checker on the text format, and prints how many boards it read. */

#include <stdio.h>
#include <stdlib.h>

#include "checker.c"

static int next(void) {
    int number;
    if (scanf("%d", &number) != 1) exit(2);
    return number;
}

static void read_grid(int grid[N][N]) {
    for (int at = 0; at < N * N; at++) grid[at / N][at % N] = next();
}

int main(void) {
    int count = next(), failures = 0, cells[N][N];
    for (int turn = 0; turn < count; turn++) {
        int wins = next();
        read_grid(cells);
#ifdef KILLER
        int cages[N][N], totals[N][N];
        read_grid(cages);
        read_grid(totals);
        failures += sudoku(cells, cages, totals) != wins;
#else
        failures += sudoku(cells) != wins;
#endif
    }
    if (scanf("%d", &failures) != EOF) return 2;
    printf("%d\n", count);
    return failures != 0;
}
