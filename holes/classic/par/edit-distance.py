def e(a,b):
 r=range(13)
 for x in a:r=[v:=r[0]+1]+[v:=1+min(v,q,p-(x==y))for y,p,q in zip(b,r,r[1:])]
 return r[len(b)]
