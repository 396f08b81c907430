version: 1
name: hopper
modes: [small, wide]
start: small
waits: [small]
angles: {small: 0, wide: 0}
ticks_per_second: 10
body:
  wide: [[0, 0], [1, 0]]
commands:
  - {name: stretch, from: small, to: wide, time: 0.5}
  - {name: slide, from: wide, move: [1, 0], time: 0.3, penalty: 2}
  - {name: shrink, from: wide, to: small, move: [1, 0], time: 0.5, through: []}
  - {name: hop, from: small, move: [0, 2], time: 2, through: [], passes: [[0, 0], [0, 2]]}
