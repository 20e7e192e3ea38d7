title: Assignment
questions:
  - id: q1
    problem: generator
    points: 3
    # Optional:
    # unique: true          # each puzzle must have exactly one solution
    # holes: [0, 20, 40]    # what to ask for
