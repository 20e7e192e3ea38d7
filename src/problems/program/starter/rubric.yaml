title: Assignment
questions:
  - id: change
    problem: program
    reference: reference.py   # keep it from students too
    inputs: inputs.py
    points: 2
