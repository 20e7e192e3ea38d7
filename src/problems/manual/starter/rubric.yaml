title: Assignment
questions:
  - id: why
    problem: manual   # mark it in overrides.csv: id,question,points,reason
    points: 4
