"use strict";
const element = (id) => document.getElementById(id);
const chart = JSON.parse(element("data").textContent);
const replay = chart.replay;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const seconds = (time) => String(Number(time.toFixed(3)));

function make(className, text, current = false) {
  const node = Object.assign(document.createElement("div"), { className, textContent: text });
  if (current) node.setAttribute("aria-current", "true");
  return node;
}

// Of rows that begin with their time: the index of the first at or after `time`, or else of the last.
function firstFrom(rows, time) {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle][0] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The rows [time, x, y, ...] round `time`, and the place between them.
function between(rows, time) {
  const index = firstFrom(rows, time);
  const [before, after] = [rows[Math.max(index - 1, 0)], rows[index]];
  const share = after[0] > before[0] ? clamp((time - before[0]) / (after[0] - before[0]), 0, 1) : 1;
  const blend = (i) => before[i] + (after[i] - before[i]) * share;
  return { before, after, share, blend };
}

// The view: cell (x, y) lies at pixel (left + x * scale, top + y * scale).
const view = { scale: 1, left: 0, top: 0, width: 0, height: 0, fitted: true };
const floorImage = Object.assign(new Image(), { src: chart.floor, onload: () => redraw(true) });
for (const mark of chart.marks) mark.path = new Path2D(mark.path);

// Makes (0, 0) the given cell, and one unit `unit` pixels.
function place(pen, x, y, unit, angle = 0) {
  pen.resetTransform();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(view.left + x * view.scale, view.top + y * view.scale);
  pen.rotate(-angle);
  pen.scale(unit, unit);
}

function paint(pen, path, fill, stroke, width) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, lineCap: "round", lineJoin: "round" });
  if (fill) pen.fill(path, "evenodd");
  if (stroke) pen.stroke(path);
}

function inSight(left, top, right, bottom) {
  const slack = 30;
  return view.left + right * view.scale > -slack && view.left + left * view.scale < view.width + slack &&
    view.top + bottom * view.scale > -slack && view.top + top * view.scale < view.height + slack;
}

function cleared(id) {
  const pen = element(id).getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  return pen;
}

function drawFloor() {
  const pen = cleared("floor");
  const pixel = view.scale * chart.cellsPerPixel;
  place(pen, ...chart.corner, pixel);
  pen.imageSmoothingEnabled = pixel * devicePixelRatio < 2;
  if (floorImage.complete) pen.drawImage(floorImage, 0, 0);
  place(pen, ...chart.corner, view.scale);
  Object.assign(pen, { strokeStyle: "#1f2933", lineWidth: 1 / view.scale }).strokeRect(0, 0, ...chart.size);
  for (const mark of chart.marks) {
    if (view.scale < mark.leastScale || !inSight(...mark.bounds)) continue;
    const unit = mark.pin ? 1 : view.scale;
    place(pen, ...(mark.pin ?? [0, 0]), unit);
    paint(pen, mark.path, mark.fill, mark.stroke, mark.width / unit);
  }
}

function zoom(factor, x = view.width / 2, y = view.height / 2) {
  const scale = clamp(view.scale * factor, 50 / Math.max(...chart.size), 240);
  view.left = x - ((x - view.left) * scale) / view.scale;
  view.top = y - ((y - view.top) * scale) / view.scale;
  Object.assign(view, { scale, fitted: false });
  redraw(true);
}

function fit() {
  const scale = clamp(Math.min((view.width - 24) / chart.size[0], (view.height - 24) / chart.size[1]), 1e-3, 96);
  view.left = view.width / 2 - (chart.corner[0] + chart.size[0] / 2) * scale;
  view.top = view.height / 2 - (chart.corner[1] + chart.size[1] / 2) * scale;
  Object.assign(view, { scale, fitted: true });
  redraw(true);
}

function setUpView() {
  const area = element("actors");
  new ResizeObserver(() => {
    Object.assign(view, { width: area.clientWidth, height: area.clientHeight });
    for (const canvas of [element("floor"), area]) {
      Object.assign(canvas, { width: view.width * devicePixelRatio, height: view.height * devicePixelRatio });
    }
    if (view.fitted) fit();
    redraw(true);
  }).observe(area);
  area.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
  }, { passive: false });
  let held = null;
  area.onpointerdown = (event) => {
    area.setPointerCapture(event.pointerId);
    held = { x: event.clientX - view.left, y: event.clientY - view.top };
  };
  area.onpointermove = (event) => {
    if (!held) return;
    Object.assign(view, { left: event.clientX - held.x, top: event.clientY - held.y, fitted: false });
    redraw(true);
  };
  area.onlostpointercapture = () => (held = null);
  element("zoom-in").onclick = () => zoom(1.6);
  element("zoom-out").onclick = () => zoom(1 / 1.6);
  element("fit").onclick = fit;
}

// The replay. Its steps are [time at the end, command, pose, mode], beginning with the start.
const player = { time: 0, playing: false, lastFrame: 0, step: -1 };
const rowHeight = 24;
const paths = new Map();
const pathOf = (data) => paths.get(data) ?? paths.set(data, new Path2D(data)).get(data);

function drawSurroundings(pen) {
  const { time } = player;
  place(pen, 0, 0, view.scale);
  pen.fillStyle = replay.colours.closed;
  const side = Math.max(1, 2 / view.scale);
  for (const [x, y, from, to, every] of replay.closures) {
    const since = every ? (time - from + 1e-9) % every : time - from;
    if (time >= from && (to === null || since <= to - from + 2e-9) && inSight(x, y, x, y)) pen.fillRect(x, y, side, side);
  }
  const disc = pathOf("M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0");
  for (const trail of replay.others) {
    const { before, after, share, blend } = between(trail, time);
    const outline = (share < 0.5 ? before : after)[3];
    place(pen, blend(1), blend(2), outline ? view.scale : Math.max(3, 0.36 * view.scale));
    paint(pen, outline ? pathOf(outline) : disc, replay.colours.others);
  }
}

function drawRobot(pen) {
  const { before, after, share, blend } = between(replay.track, player.time);
  const angle = before[3] === null || after[3] === null ? (share < 1 ? before : after)[3] : blend(3);
  const unit = Math.max(view.scale, 8 / replay.reach); // On a large map it is drawn larger than life, to be seen.
  const outline = replay.outlines[(share < 0.5 ? before : after)[4]];
  place(pen, blend(1), blend(2), unit, replay.turns ? angle ?? 0 : 0);
  paint(pen, pathOf(outline), replay.colours.robot, "#fff", 1.5 / unit);
  if (angle === null) return;
  place(pen, blend(1), blend(2), Math.min(replay.reach * unit * (replay.turns ? 0.35 : 0.62), 22), angle);
  paint(pen, pathOf(replay.dart), "#fff");
}

// Only the rows in sight exist, so a plan of any length scrolls smoothly.
function listSteps() {
  const first = Math.floor(element("steps").scrollTop / rowHeight);
  const shown = replay.steps.slice(first, first + Math.ceil(element("steps").clientHeight / rowHeight) + 1);
  element("rows").replaceChildren(...shown.map(([time, command, pose], i) => {
    const row = make("step", "", first + i === player.step);
    row.append(make("time", seconds(time)), make("command", command), make("place", pose.replaceAll(",", ", ")));
    row.style.top = `${(first + i) * rowHeight}px`;
    row.onpointerdown = () => seek(time);
    return row;
  }));
}

// The buttons shift under a cursor that stays, so its place changes only when a command ends.
function showPanel() {
  const { every, layouts } = replay.panel;
  const strikes = (time) => Math.floor(time / every + 1e-9);
  const layoutAt = (time) => layouts[strikes(time) % layouts.length];
  const [ended, , , mode] = replay.steps[player.step - (replay.steps[player.step][0] > player.time ? 1 : 0)];
  const cursor = layoutAt(ended).indexOf(mode);
  element("panel").replaceChildren(
    ...layoutAt(player.time).map((button, i) => make("button", replay.modes[button], i === cursor)),
    make("next", `next shift at ${seconds((strikes(player.time) + 1) * every)} s`));
}

function showTime() {
  element("slider").value = player.time;
  element("clock").textContent = `${player.playing ? player.time.toFixed(2) : seconds(player.time)} s`;
  element("play").textContent = player.playing ? "Pause" : "Play";
  const step = firstFrom(replay.steps, player.time);
  if (step !== player.step) {
    player.step = step;
    const list = element("steps");
    list.scrollTop = clamp(list.scrollTop, (step + 2) * rowHeight - list.clientHeight, (step - 1) * rowHeight);
    listSteps();
  }
  if (replay.panel) showPanel();
}

const firstTime = () => replay.steps[0][0];
const lastTime = () => replay.steps.at(-1)[0];

function seek(time, playing = false) {
  Object.assign(player, { time: clamp(time, firstTime(), lastTime()), playing, lastFrame: performance.now() });
  showTime();
  redraw();
}

function setUpReplay() {
  for (const id of ["steps", "controls"]) element(id).hidden = false;
  element("panel").hidden = !replay.panel;
  element("rows").style.height = `${replay.steps.length * rowHeight}px`;
  element("steps").onscroll = listSteps;
  new ResizeObserver(listSteps).observe(element("steps"));
  Object.assign(element("slider"), { min: firstTime(), max: lastTime() }).oninput = (event) => {
    const time = event.target.valueAsNumber; // It has fewer digits than our times, so its end falls short of ours.
    seek(lastTime() - time < 1e-9 * lastTime() ? lastTime() : time);
  };

  const suited = 2 ** Math.max(0, Math.ceil(Math.log2((lastTime() - firstTime()) / 20)));
  const speeds = new Set([0.25, 0.5, 1, suited / 4, suited / 2, suited, suited * 2, suited * 4].sort((a, b) => a - b));
  for (const speed of speeds) element("speed").add(new Option(`${speed}\u00d7`, speed, false, speed === suited));

  const actions = {
    play: () => seek(player.time < lastTime() ? player.time : firstTime(), !player.playing),
    back: () => seek(replay.steps[Math.max(player.step - 1, 0)][0]),
    forward: () => seek(replay.steps.find(([time]) => time > player.time)?.[0] ?? lastTime()),
  };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  document.onkeydown = (event) => {
    const action = { " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.forward }[event.key];
    if (!action || event.altKey || event.target.matches(event.key === " " ? "button, select" : "select")) return;
    event.preventDefault();
    action();
  };
  seek(firstTime());
}

// The floor is drawn again only when the view has moved.
const pending = { frame: false, floor: false };

function redraw(floor = false) {
  pending.floor ||= floor;
  if (pending.frame) return;
  pending.frame = true;
  requestAnimationFrame(() => {
    if (pending.floor) drawFloor();
    Object.assign(pending, { frame: false, floor: false });
    if (!replay) return;
    if (player.playing) {
      const time = player.time + ((performance.now() - player.lastFrame) / 1000) * element("speed").value;
      seek(time, time < lastTime());
    }
    const pen = cleared("actors");
    drawSurroundings(pen);
    drawRobot(pen);
  });
}

setUpView();
if (replay) setUpReplay();
