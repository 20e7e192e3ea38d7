title: Assignment
questions:
  - id: q1
    problem: only-choice
    variant: diagonal     # or classic; utils.py must agree
    points: 2
modules: [utils.py]
