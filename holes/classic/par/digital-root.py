d=lambda n:n and~-n%9+1
