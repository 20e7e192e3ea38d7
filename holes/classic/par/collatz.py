c=lambda n:n-1and-~c(n%2*(5*n+2)+n>>1)
