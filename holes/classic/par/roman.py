r=lambda s:s>""and(t:=r(s[:-1]))+(v:=10**"IXCMVLD".find(s[-1])%9995)-t%v*2
