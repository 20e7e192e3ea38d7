s=lambda g:g and[*g[0]]+s([*zip(*g[1:])][::-1])
