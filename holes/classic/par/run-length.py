import re
print(re.sub(r"(.)\1+",lambda m:str(len(m[0]))+m[1],input()))
