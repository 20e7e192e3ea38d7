s=input()
for r in b"9099099999",b"31;;577155",b"517;1;515;":print(*("   | |_|_ _ _|"[r[int(c)]-48:][:3]for c in s))
