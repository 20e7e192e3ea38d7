# Example answer: right, and short enough for every bonus.
sudoku=lambda b:243==len({k for i in range(81)if 0<(v:=b[i//9][i%9])<10for k in[(v,i//9),(v,i%9+9),(v,i//27,i%9//3)]})
