k=lambda n:n and(k(n//100)-(n%10*21+n)//10)%10
