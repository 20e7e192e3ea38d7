s=""
for c in input():s+=c;print(s)
