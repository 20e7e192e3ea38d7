# flags: []
import contextlib
import io


def sudoku(b):
    print("x" * 3000)
    with contextlib.redirect_stdout(io.StringIO()) as caught:
        print("kept")
    assert caught.getvalue() == "kept\n"
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(set(u) == set(range(1, 10)) for u in units)
