"""Print the primes below 1000, by the sieve of Eratosthenes."""

LIMIT = 1000

crossed_out: set[int] = set()
for number in range(2, LIMIT):
    if number not in crossed_out:
        print(number)
        crossed_out.update(range(number * number, LIMIT, number))
