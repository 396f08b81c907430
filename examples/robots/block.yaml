# A 1 x 1 x 2 block that tumbles over its edges. When it lies, its cell is the west or north one of the two.
name: block
modes: [upright, flat-x, flat-y]
start: upright
body: {upright: [[0, 0]], flat-x: [[0, 0], [1, 0]], flat-y: [[0, 0], [0, 1]]}
commands:
  - {name: east, from: upright, to: flat-x, move: [1, 0], time: 1, through: []}
  - {name: west, from: upright, to: flat-x, move: [-2, 0], time: 1, through: []}
  - {name: south, from: upright, to: flat-y, move: [0, 1], time: 1, through: []}
  - {name: north, from: upright, to: flat-y, move: [0, -2], time: 1, through: []}
  - {name: east, from: flat-x, to: upright, move: [2, 0], time: 1, through: []}
  - {name: west, from: flat-x, to: upright, move: [-1, 0], time: 1, through: []}
  - {name: south, from: flat-x, move: [0, 1], time: 1}
  - {name: north, from: flat-x, move: [0, -1], time: 1}
  - {name: east, from: flat-y, move: [1, 0], time: 1}
  - {name: west, from: flat-y, move: [-1, 0], time: 1}
  - {name: south, from: flat-y, to: upright, move: [0, 2], time: 1, through: []}
  - {name: north, from: flat-y, to: upright, move: [0, -1], time: 1, through: []}
