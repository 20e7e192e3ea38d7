p=n=1
while n<999:p%n>0!=print(n);p*=n*n;n+=1
