// Starts a run on the server for the chosen scene, and asks it for iterations as fast as they are to be shown.

import {byId, Controls} from './controls.js';
import {Readings} from './readings.js';
import {Stage} from './stage.js';

const REQUESTS_A_SECOND = 20;
/** JSON has no words for these, so the server sends them as text. */
const NOT_FINITE = new Set(['NaN', 'Infinity', '-Infinity']);

async function ask(method, path) {
  const response = await fetch('api/' + path, {method, keepalive: method === 'DELETE'}).catch(() => {
    throw new Error('The gallery has stopped. Start it again, and press Restart.');
  });
  const body = JSON.parse(await response.text(), (key, value) => NOT_FINITE.has(value) ? Number(value) : value);
  if (!response.ok) throw new Error(body.error);
  return body;
}

const stage = new Stage();
const readings = new Readings();
const controls = new Controls(await ask('GET', 'catalogue'), restart);
let run = null;
let drawnTarget = null;
let playing = false;
/** Rises whenever a scene is given up, so that what is under way for it stops. */
let scene = 0;
let queue = Promise.resolve();

/** Does tasks one after another, so that the server's answers are shown in order. */
function enqueue(task) {
  const own = scene;
  byId('stage').ariaBusy = 'true';
  const last = queue = queue.then(() => own === scene && task(() => own === scene)).catch(failure => {
    if (own !== scene) return;
    Object.assign(byId('failure'), {textContent: failure.message, hidden: false});
    finish();
  }).then(() => byId('stage').ariaBusy = String(queue !== last));
}

function setPlaying(on) {
  playing = on;
  byId('play').textContent = on ? 'Pause' : 'Play';
}

function finish() {
  setPlaying(false);
  byId('play').disabled = byId('step').disabled = true;
}

function endRun() {
  // If this fails, the server ends the run by itself once newer ones need the room.
  if (run) ask('DELETE', 'runs/' + run).catch(() => {});
  run = null;
}

function restart() {
  scene++;
  enqueue(async current => {
    endRun();
    byId('failure').hidden = true;
    byId('phase').textContent = '';
    readings.clear();
    stage.clear();
    const target = controls.target;
    if (target === drawnTarget) stage.paint();
    else stage.setRelief(await ask('GET', 'relief?' + new URLSearchParams({target})));
    drawnTarget = target;
    run = (await ask('POST', 'runs?' + controls.query)).id;
    byId('phase').textContent = 'ready';
    byId('play').disabled = byId('step').disabled = false;
    if (playing) await play(current);
  });
}

/** Returns whether there was anything new to show, which there is not while a warm-up is being passed over. */
async function advance(iterations, current) {
  const warmup = byId('warmup').checked;
  const {news, totals, appraisal, ended, failure} = await ask('POST', `runs/${run}?iterations=${iterations}&warmup=${Number(warmup)}`);
  if (!current()) return false;
  const visible = warmup || ended || totals.iterations > 0;
  byId('phase').textContent = totals.warmup
    ? `warm-up, iteration ${totals.warmupIterations.toLocaleString('en-US')}`
    : `${ended ? 'finished at ' : ''}iteration ${totals.iterations.toLocaleString('en-US')}`;
  if (visible) {
    if (iterations > 0) stage.add(news);
    stage.paintDraws();
    readings.show(totals, appraisal, news.frame.population.length);
  }
  if (failure) throw new Error(failure);
  if (ended) finish();
  return visible;
}

/** Unrolls the latest move over the first part of the time that it is on show. */
async function animate(until, unrolls, current) {
  const start = performance.now();
  let share = -1;
  do {
    const reached = unrolls ? Math.min(1, (performance.now() - start) / (0.65 * Math.max(1, until - start))) : 1;
    if (reached > share) stage.paintMove(share = reached);
    await new Promise(requestAnimationFrame);
  } while (current() && performance.now() < until);
  if (share < 1) stage.paintMove(1);
}

async function play(current) {
  while (playing && current()) {
    const iterations = Math.ceil(controls.speed / REQUESTS_A_SECOND);
    const until = performance.now() + 1000 * iterations / controls.speed;
    if (await advance(iterations, current)) await animate(until, controls.speed < 10, () => playing && current());
  }
  if (current()) await advance(0, current);
}

async function step(current) {
  while (current() && !await advance(1, current));
  stage.paintMove(1);
  if (current()) await advance(0, current);
}

byId('play').onclick = () => {
  setPlaying(!playing);
  if (playing) enqueue(play);
};
byId('step').onclick = () => {
  setPlaying(false);
  enqueue(step);
};
byId('restart').onclick = restart;
addEventListener('pagehide', endRun);
addEventListener('pageshow', event => event.persisted && restart());
restart();
