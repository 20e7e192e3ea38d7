format: 1
title: Stored exam
seed: 11
feedback: diagnosis
modules:
- utils.py
questions:
- id: '17'
  problem: checker
  points: 2
  bonus:
  - under: 400
    points: 1
  partial:
    rows: 0.5
    columns: 0.25
  length:
    count: answer
    unit: chars
  values: digits
  returns: truthy
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: classic
  size: 4
  board: lists
  unique: false
  par: 120
- id: solve
  problem: solver
  points: 3
  partial:
    easy: 1
  length:
    count: answer
    unit: chars
  values: integers
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: classic
  size: 4
  board: lists
  omit:
  - ambiguous
  speed:
  - within: 1000.0
    points: 0.5
  unique: false
- id: make
  problem: generator
  points: 1
  partial: {}
  length:
    count: answer
    unit: chars
  values: integers
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: classic
  size: 4
  board: lists
  unique: true
  holes:
  - 0
  - 6
- id: sums
  problem: cages
  points: 1
  partial: {}
  length:
    count: answer
    unit: chars
  values: integers
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  imports:
  - itertools
  variant: killer
  size: 9
  board: lists
  unique: false
- id: strike
  problem: eliminate
  points: 1
  partial: {}
  length:
    count: answer
    unit: chars
  values: integers
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: diagonal
  size: 9
  board: lists
  unique: false
- id: choose
  problem: only-choice
  points: 1
  partial: {}
  length:
    count: answer
    unit: chars
  values: integers
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: diagonal
  size: 9
  board: lists
  unique: false
- id: twins
  problem: naked-twins
  points: 1
  partial: {}
  length:
    count: answer
    unit: chars
  values: digits
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: diagonal
  size: 9
  board: lists
  unique: false
- id: reduce
  problem: reduce
  points: 1
  partial: {}
  length:
    count: answer
    unit: chars
  values: integers
  returns: bool
  limits:
    cpu_seconds: 20.0
    memory_mb: 512
  variant: diagonal
  size: 9
  board: lists
  unique: false
- id: roman
  problem: custom
  function: roman
  points: 2
  partial: {}
  length:
    count: function
    unit: bytes
  values: integers
  returns: bool
  limits:
    cpu_seconds: 10.0
    memory_mb: 512
  variant: classic
  size: 9
  board: lists
  unique: false
  reference: references/roman.py
  tolerance: 0.001
