/* A checker in C that is C++ too. If WRONG is 1, it leaves out the last rule that it knows. */

#ifdef KILLER
int sudoku(int cells[N][N], int cages[N][N], int totals[N][N]) {
#else
int sudoku(int cells[N][N]) {
#endif
    for (int a = 0; a < N * N; a++) {
        int digit = cells[a / N][a % N], keeps_last_rule = 1;
        if (digit < 1 || digit > N) return 0;
        for (int b = 0; b < a; b++) {
            if (digit != cells[b / N][b % N]) continue;
            if (a / N == b / N || a % N == b % N) return 0;
            if (a / N / BOX_HEIGHT == b / N / BOX_HEIGHT &&
                a % N / (N / BOX_HEIGHT) == b % N / (N / BOX_HEIGHT))
                keeps_last_rule = 0;
        }
#ifdef KILLER
        if (!keeps_last_rule) return 0;
        int cage = cages[a / N][a % N], total = 0;
        for (int b = 0; cage != 0 && b < N * N; b++) {
            if (cages[b / N][b % N] != cage) continue;
            total += cells[b / N][b % N];
            if (a != b && digit == cells[b / N][b % N]) keeps_last_rule = 0;
        }
        if (total != totals[a / N][a % N]) return 0;
#endif
        if (!WRONG && !keeps_last_rule) return 0;
    }
    /* The next board must not suffer from a checker that changes this one. */
    cells[0][0] = 0;
    return 1;
}
