# Example answer: the par. It counts (digit, unit) pairs, and `i` falls only on digits.
sudoku=lambda b,i=486:len({(x,(i:=i-(0<x<10))%9//k,i*k//81)for k in(1,3,9)for x in sum(b,[])})==i
