# Two cells long, with the forks ahead. Written for east, and turned to all four headings.
name: forklift
headings: 4
body: [[0, 0], [1, 0]]
commands:
  - {name: forward, move: [1, 0], time: 1}
  - {name: reverse, move: [-1, 0], time: 1.5}
  - {name: left, turn: left, time: 2, through: [[1, -1]]}  # The forks swing through the corner cell.
  - {name: right, turn: right, time: 2, through: [[1, 1]]}
