title: Assignment
questions:
  - id: q1
    problem: solver
    points: 5
    partial: { easy: 1, medium: 1, hard: 1, very-hard: 1 }   # for an answer that is not all right
    # Optional:
    # omit: [full, ambiguous, unsolvable]    # boards to leave out
    # board: string                          # 81 characters in, a candidate dict back
    # speed: [{ within: 0.5, points: 1 }]    # for half the time of a plain backtracker
