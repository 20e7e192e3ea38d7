for n in range(100):print(n%3//2*"Fizz"+n%5//4*"Buzz"or-~n)
