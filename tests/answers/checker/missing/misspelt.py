# reason: but has `suduko`
def suduko(b):
    return True
