cents = int(input("Cents? "))
raise NotImplementedError
