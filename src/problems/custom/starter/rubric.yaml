title: Assignment
questions:
  - id: q1
    problem: custom
    function: roman
    reference: reference.py   # keep it from students too
    points: 2
    bonus:
      - { under: 200, points: 1 }
    length: { count: file, unit: bytes }
