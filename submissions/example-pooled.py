# Example answer: subtly wrong. A fault in row i can make up for one in column i.
def sudoku(b):
    for i in range(9):
        box = [b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)]
        if sorted(b[i] + [row[i] for row in b] + box) != sorted([*range(1, 10)] * 3):
            return False
    return True
