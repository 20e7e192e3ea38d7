title: Classic golf
questions:
  - id: stairs
    problem: program
    reference: references/stairs.py
    inputs: inputs/stairs.py
    points: 1
    length: { unit: bytes }
    par: 35
    limits: { cpu_seconds: 5 }
  - id: fizzbuzz
    problem: program
    reference: references/fizzbuzz.py
    points: 1
    length: { unit: bytes }
    par: 59
    limits: { cpu_seconds: 5 }
  - id: leap-year
    problem: custom
    function: y
    reference: references/leap-year.py
    points: 1
    length: { count: file, unit: bytes }
    par: 28
    limits: { cpu_seconds: 5 }
  - id: digital-root
    problem: custom
    function: d
    reference: references/digital-root.py
    points: 1
    length: { count: file, unit: bytes }
    par: 23
    limits: { cpu_seconds: 5 }
  - id: collatz
    problem: custom
    function: c
    reference: references/collatz.py
    points: 1
    length: { count: file, unit: bytes }
    par: 38
    limits: { cpu_seconds: 5 }
  - id: primes
    problem: program
    reference: references/primes.py
    points: 1
    length: { unit: bytes }
    par: 45
    limits: { cpu_seconds: 5 }
  - id: caesar
    problem: program
    reference: references/caesar.py
    inputs: inputs/caesar.py
    points: 1
    length: { unit: bytes }
    par: 90
    limits: { cpu_seconds: 5 }
  - id: run-length
    problem: program
    reference: references/run-length.py
    inputs: inputs/run-length.py
    points: 1
    length: { unit: bytes }
    par: 71
    limits: { cpu_seconds: 5 }
  - id: check-digit
    problem: custom
    function: k
    reference: references/check-digit.py
    points: 1
    length: { count: file, unit: bytes }
    par: 46
    limits: { cpu_seconds: 5 }
  - id: brackets
    problem: custom
    function: b
    reference: references/brackets.py
    points: 1
    length: { count: file, unit: bytes }
    par: 62
    limits: { cpu_seconds: 5 }
  - id: roman
    problem: custom
    function: r
    reference: references/roman.py
    points: 1
    length: { count: file, unit: bytes }
    par: 74
    limits: { cpu_seconds: 5 }
  - id: spiral
    problem: custom
    function: s
    reference: references/spiral.py
    points: 1
    length: { count: file, unit: bytes }
    par: 47
    limits: { cpu_seconds: 5 }
  - id: postfix
    problem: program
    reference: references/postfix.py
    inputs: inputs/postfix.py
    points: 1
    length: { unit: bytes }
    par: 83
    limits: { cpu_seconds: 5 }
  - id: bowling
    problem: custom
    function: w
    reference: references/bowling.py
    points: 1
    length: { count: file, unit: bytes }
    par: 68
    limits: { cpu_seconds: 5 }
  - id: seven-segment
    problem: program
    reference: references/seven-segment.py
    inputs: inputs/seven-segment.py
    points: 1
    length: { unit: bytes }
    par: 116
    limits: { cpu_seconds: 5 }
  - id: edit-distance
    problem: custom
    function: e
    reference: references/edit-distance.py
    points: 1
    length: { count: file, unit: bytes }
    par: 120
    limits: { cpu_seconds: 5 }
  - id: life
    problem: program
    reference: references/life.py
    inputs: inputs/life.py
    points: 1
    length: { unit: bytes }
    par: 149
    limits: { cpu_seconds: 5 }
  - id: maze
    problem: program
    reference: references/maze.py
    inputs: inputs/maze.py
    points: 1
    length: { unit: bytes }
    par: 136
    limits: { cpu_seconds: 5 }
