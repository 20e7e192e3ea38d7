y=lambda n:n&3+12*(n%25<1)<1
