left = int(input("Cents? "))
if not left:
    print("no change")
for coin in [25, 10, 5, 1]:
    if left >= coin:
        print(f"{left // coin} x {coin}")
    left %= coin
