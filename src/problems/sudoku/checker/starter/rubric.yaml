title: Sudoku exam
questions:
  - id: q17
    problem: checker
    function: sudoku
    points: 2
    bonus:                # for a correct answer strictly shorter than `under`
      - { under: 600, points: 1 }
      - { under: 400, points: 1 }
      - { under: 200, points: 1 }
    # Optional, shown with their defaults:
    # length: { count: answer, unit: chars }   # answer | function | file; chars | bytes
    # values: integers                         # or digits: every cell is 1..9
    # returns: bool                            # or truthy: 1, 0 and None count too
    # limits: { cpu_seconds: 10, memory_mb: 512 }
