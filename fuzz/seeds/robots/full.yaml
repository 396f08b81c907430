version: 1
name: "a: b"
modes: [a, b, c]
start: a
waits: [a]
body: {c: [[0, 0], [1, 0]]}
angles: {a: 90}
clock: {every: 5, shift: {a: b, b: a}}
ticks_per_second: 10
resolution: 0.05
commands:
  - {name: jump, from: a, to: c, move: [2, 1], time: 0.5, penalty: 2, through: []}
