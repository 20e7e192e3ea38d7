left = int(input("Cents? "))
for coin in [25, 10, 5, 1]:
    if left >= coin:
        print(f"{left // coin} x {coin}")
    left %= coin
