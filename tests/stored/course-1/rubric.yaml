format: 1
title: Stored exam
seed: 11
feedback: diagnosis
modules: [utils.py]
questions:
  - id: 17
    problem: checker
    size: 4
    values: digits
    returns: truthy
    points: 2
    bonus:
      - { under: 400, points: 1 }
    partial: { rows: 0.5, columns: 0.25 }
    par: 120
  - id: solve
    problem: solver
    size: 4
    omit: [ambiguous]
    partial: { easy: 1 }
    speed: [{ within: 1000, points: 0.5 }]
    points: 3
  - { id: make, problem: generator, size: 4, unique: true, holes: [0, 6], points: 1 }
  - { id: sums, problem: cages, variant: killer, points: 1, imports: [itertools] }
  - { id: strike, problem: eliminate, variant: diagonal, points: 1 }
  - { id: choose, problem: only-choice, variant: diagonal, points: 1 }
  - { id: twins, problem: naked-twins, variant: diagonal, points: 1, values: digits }
  - { id: reduce, problem: reduce, variant: diagonal, points: 1, limits: { cpu_seconds: 20 } }
  - id: roman
    problem: custom
    function: roman
    reference: reference.py
    tolerance: 0.001
    length: { count: function, unit: bytes }
    points: 2
