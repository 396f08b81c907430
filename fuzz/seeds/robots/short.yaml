headings: 4
footprint: [[0.3, 0.2], [0.3, -0.2], [-0.3, 0]]
commands:
  - &go {name: go, move: [1, 0], time: 1.5}
  - {<<: *go, name: arc, turn: left, move: [1, -1], path: [[0, 0, 0], [1, -1, 1.57]], passes: [[1, 0]]}
