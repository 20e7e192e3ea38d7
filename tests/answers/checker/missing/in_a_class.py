# reason: is inside `Solution`
class Solution:
    def sudoku(self, b):
        return True
