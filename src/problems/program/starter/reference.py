"""The right answer. Keep this file from the students."""

cents = int(input())
if cents == 0:
    print("no change")
for coin in (25, 10, 5, 1):
    count, cents = divmod(cents, coin)
    if count:
        print(count, "x", coin)
