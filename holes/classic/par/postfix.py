s=[]
for t in input().split():s+=eval(t*(t>"/")or"s.pop(-2)%ss.pop()"%t),
print(*s)
