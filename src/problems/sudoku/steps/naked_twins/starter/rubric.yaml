title: Assignment
questions:
  - id: q1
    problem: naked-twins
    variant: diagonal     # or classic; utils.py must agree
    points: 2
modules: [utils.py]
