format: 1
title: Example exam
seed: 2018                # picks the test boards; keep it from students
questions:
  - id: q17
    problem: checker
    function: sudoku
    points: 2
    bonus:                # for a correct answer strictly shorter than `under`
      - { under: 600, points: 1 }
      - { under: 400, points: 1 }
      - { under: 200, points: 1 }
    par: 98               # for golf: submissions/example-par.py
    # Optional:
    # length: { count: answer, unit: chars }   # answer | function | file; chars | bytes
    # values: integers                         # or digits: every cell is 1..9
    # returns: bool                            # or truthy: 1, 0 and None count too
    limits: { cpu_seconds: 2 }                 # the default is 10; and memory_mb: 512
