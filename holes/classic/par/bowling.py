w=lambda r,f=10:f and sum(r[:2+(r[0]+r[1]>9)])+w(r[2-r[0]//10:],f-1)
