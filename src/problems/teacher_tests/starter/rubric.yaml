title: Assignment
questions:
  - id: counter
    problem: tests
    tests: test_counter.py
    file: counter.py          # the tests import the answer by this name
    reference: reference.py   # keep it from students too
    hidden: [test_hidden_*]
    points: 4
