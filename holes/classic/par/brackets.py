b=lambda s:""in[s:=s.replace(p,"")for p in["()","[]","{}"]*20]
