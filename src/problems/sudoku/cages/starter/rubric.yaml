title: Assignment
questions:
  - id: q1
    problem: cages
    points: 2
