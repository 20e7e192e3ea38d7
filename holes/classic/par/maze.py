s=open(0).read()+" "*13
w,e,*q=map(s.find,"\nES")
n=0
while~-(e in q):q={i+d for i in q for d in(1,-1,w+1,~w)if"#"<s[i+d]};n+=1
print(n)
