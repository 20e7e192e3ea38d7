k=int(input())
for c in input():print(end=chr(ord(c)+c.isalpha()*(k-26*(ord(c)%32+k>26))))
