s=open(0).read()
w=s.find("\n")+1
t="."*-~w+s
for c in s:print(end=(c+"#.")[-(c>" ")<<(2<(t[:3]+t[w:w+3]+t[w+w:][:3]).count("#")<4+(c<"."))]);t=t[1:]
