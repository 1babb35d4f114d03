// The plot, in three layers: the target, the draws with their histograms, and the latest move.

import {byId} from './controls.js';
import {marginals, paintRelief} from './relief.js';

const AXIS = 30, STRIP = 48, BINS = 72;
/** Of unweighted draws only the latest are dotted, since more would hide the contours. Histograms count all. */
const MOST_DOTS = 4000;
/** Beyond this many, the marks of single moves are only clutter. */
const CROWD = 250;
const MOST_ELLIPSES = 8;

export const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name);

/** Clears a canvas, and returns a pen that works in CSS pixels. */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px system-ui, sans-serif';
  pen.lineJoin = pen.lineCap = 'round';
  return pen;
}

const stayed = ([x, y, toX, toY]) => x === toX && y === toY;

/** Returns each row's weight, relative to that of a typical row that matters. */
function relativeWeights(rows) {
  const highest = rows.reduce((most, row) => Math.max(most, row[2]), -Infinity);
  const weights = rows.map(row => Math.exp(row[2] - highest));
  const typical = weights.reduce((sum, w) => sum + w * w, 0) / weights.reduce((sum, w) => sum + w, 0);
  return weights.map(weight => weight / typical);
}

export class Stage {
  constructor() {
    this.clear();
    new ResizeObserver(() => this.paint()).observe(byId('stage'));
  }

  clear() {
    this.draws = [];
    this.rejected = [];
    this.frame = null;
    this.trail = [];
    for (const entry of document.querySelectorAll('[data-mark]')) entry.hidden = true;
  }

  setRelief(relief) {
    this.relief = relief;
    this.truth = marginals(relief);
    this.paint();
  }

  add({draws, frame, trail}) {
    for (const draw of draws) (draw[2] > -Infinity ? this.draws : this.rejected).push(draw);
    this.rejected = this.rejected.slice(-MOST_DOTS / 4);
    this.latest = draws.at(-1);
    this.frame = frame;
    this.trail = trail;
  }

  paint() {
    if (!this.relief) return;
    this.size = byId('stage').clientWidth - AXIS - STRIP;
    this.scale = this.size / this.relief.width;
    this.paintGround();
    this.paintDraws();
    this.paintMove(1);
  }

  x(value) {
    return AXIS + (value - this.relief.left) * this.scale;
  }

  y(value) {
    return STRIP + this.size - (value - this.relief.bottom) * this.scale;
  }

  /** Returns the place in a margin, at a share of the way along an axis, of a marginal density. */
  inStrip(axis, along, density) {
    const height = 3 + Math.min(STRIP - 4, 0.6 * STRIP * density / this.tallest[axis]);
    return axis === 0
      ? [AXIS + along * this.size, STRIP - height]
      : [AXIS + this.size + height, STRIP + (1 - along) * this.size];
  }

  paintGround() {
    const pen = freshPen(byId('ground')), {left, bottom, width} = this.relief;
    pen.drawImage(paintRelief(this.relief, Math.round(this.size * devicePixelRatio)), AXIS, STRIP, this.size, this.size);
    pen.strokeStyle = '#bcc6d0';
    pen.strokeRect(AXIS + 0.5, STRIP + 0.5, this.size, this.size);
    pen.fillStyle = colour('soft');
    pen.textBaseline = 'middle';
    const power = 10 ** Math.floor(Math.log10(width / 8));
    const gap = [1, 2, 5, 10].map(factor => factor * power).find(candidate => width / candidate <= 8);
    const ticks = from => Array.from({length: 9}, (_, i) => (Math.ceil(from / gap) + i) * gap).filter(t => t < from + width);
    const text = tick => String(Number(tick.toPrecision(6))).replace('-', '−');
    pen.textAlign = 'center';
    ticks(left).forEach(tick => pen.fillText(text(tick), this.x(tick), STRIP + this.size + 11));
    pen.fillText('x', AXIS + this.size + 10, STRIP + this.size + 11);
    pen.textAlign = 'right';
    ticks(bottom).forEach(tick => pen.fillText(text(tick), AXIS - 6, this.y(tick)));
    pen.fillText('y', AXIS - 6, STRIP - 10);
    pen.strokeStyle = colour('accent');
    pen.lineWidth = 1.5;
    this.tallest = this.truth.map(densities => Math.max(...densities));
    this.truth.forEach((densities, axis) => {
      pen.beginPath();
      densities.forEach((density, i) => pen.lineTo(...this.inStrip(axis, i / (densities.length - 1), density)));
      pen.stroke();
    });
  }

  paintDraws() {
    const pen = freshPen(byId('draws'));
    const counted = this.draws.length ? this.draws : this.frame?.population ?? [];
    const weights = relativeWeights(counted);
    this.paintHistograms(pen, counted, weights);
    this.clip(pen);
    pen.globalAlpha = 0.3;
    this.crosses(pen, this.rejected, 2);
    const weighted = this.draws.some(draw => draw[2] !== this.draws[0][2]);
    const dots = weighted ? this.draws : this.draws.slice(-MOST_DOTS);
    const radius = dots.length < 400 ? 2.4 : 1.6;
    pen.globalAlpha = dots.length < 400 ? 0.75 : 0.5;
    this.dots(pen, 'draw', dots, i => weighted ? Math.max(0.5, Math.min(14, radius * Math.sqrt(weights[i]))) : radius);
  }

  paintHistograms(pen, rows, weights) {
    const {left, bottom, width} = this.relief;
    const bins = [new Array(BINS).fill(0), new Array(BINS).fill(0)];
    let total = 0;
    rows.forEach(([x, y], i) => {
      const cell = [x - left, y - bottom].map(offset => Math.floor(offset / width * BINS));
      if (cell.every(index => index >= 0 && index < BINS)) {
        cell.forEach((index, axis) => bins[axis][index] += weights[i]);
        total += weights[i];
      }
    });
    pen.fillStyle = colour('draw');
    pen.globalAlpha = 0.25;
    bins.forEach((masses, axis) => masses.forEach((mass, i) => {
      const [x, y] = this.inStrip(axis, (i + 0.06) / BINS, 0);
      const [farX, farY] = this.inStrip(axis, (i + 0.94) / BINS, mass / total * BINS);
      pen.fillRect(x, y, farX - x, farY - y);
    }));
  }

  /** Draws the latest iteration, up to a share of the way through it. */
  paintMove(share) {
    const pen = freshPen(byId('move'));
    if (!this.frame) return;
    const {tried, legs, ellipses, steps, population} = this.frame;
    const soFar = rows => rows.slice(0, Math.ceil(share * rows.length));
    this.clip(pen);
    this.trail.forEach((path, i) => {
      // A chain's past fades. A climb, which makes no Markov steps, keeps its whole path.
      pen.globalAlpha = steps.length ? 0.5 * ((i + 1) / this.trail.length) ** (path.length > 4 ? 6 : 1) : 1;
      this.lines(pen, legs.length || !steps.length ? 'trajectory' : 'moved', path, 1.2);
    });
    pen.globalAlpha = 1;
    if (steps.length < CROWD) {
      const spacing = legs.length ? Math.ceil(ellipses.length / MOST_ELLIPSES) : 1;
      soFar(ellipses).forEach((ellipse, i) => i % spacing === 0 && this.ellipse(pen, ellipse, ellipses.length));
      // An implicit integrator tries many points for each that it reaches, and particles are tried just where they are.
      const showsTries = steps.length && tried.length < CROWD && !(legs.length && ellipses.length);
      if (showsTries) this.dots(pen, 'tried', soFar(tried), () => 2.4, true);
      this.lines(pen, 'trajectory', soFar(legs), 2);
      if (share === 1) this.paintOutcome(pen);
    }
    if (steps.length === 1) this.dots(pen, 'ink', steps, () => 4);
    const weights = relativeWeights(population), radius = population.length > 400 ? 2 : population.length > 40 ? 3.2 : 5;
    pen.globalAlpha = 0.85;
    this.dots(pen, 'member', population, i => Math.max(0.5, Math.min(14, radius * Math.sqrt(weights[i]))));
  }

  paintOutcome(pen) {
    const {tried, legs, steps, population} = this.frame;
    const moves = steps.filter(step => !stayed(step));
    if (!legs.length) this.lines(pen, 'moved', moves, steps.length === 1 ? 2.2 : 1.2);
    if (!population.length) this.dots(pen, 'moved', moves.map(step => step.slice(2)), () => 5.5);
    const proposal = legs.at(-1)?.slice(2) ?? tried.at(-1);
    if (steps.length === 1 && !moves.length && proposal) {
      pen.setLineDash([3, 4]);
      if (!legs.length) this.lines(pen, 'rejected', [[...steps[0].slice(0, 2), ...proposal]], 1.4);
      pen.setLineDash([]);
      this.crosses(pen, [proposal], 5);
    }
    if (!steps.length && legs.length) this.dots(pen, 'moved', [proposal], () => 5.5);
    if (!steps.length && !population.length && this.latest) {
      if (this.latest[2] > -Infinity) this.dots(pen, 'moved', [this.latest], () => 5, true);
      else this.crosses(pen, [this.latest], 5);
    }
  }

  clip(pen) {
    pen.beginPath();
    pen.rect(AXIS, STRIP, this.size, this.size);
    pen.clip();
  }

  /** Takes up a mark's colour, and puts it in the legend if there is any to draw. */
  take(pen, mark, rows) {
    pen.fillStyle = pen.strokeStyle = colour(mark);
    if (rows.length) document.querySelector(`[data-mark=${mark}]`)?.removeAttribute('hidden');
    pen.beginPath();
  }

  dots(pen, mark, rows, radiusOf, hollow = false) {
    this.take(pen, mark, rows);
    pen.lineWidth = 1;
    rows.forEach(([x, y], i) => {
      pen.beginPath();
      pen.arc(this.x(x), this.y(y), radiusOf(i), 0, 2 * Math.PI);
      if (hollow) pen.stroke(); else pen.fill();
    });
  }

  lines(pen, mark, rows, width) {
    this.take(pen, mark, rows);
    pen.lineWidth = width;
    for (const [x, y, toX, toY] of rows) {
      pen.moveTo(this.x(x), this.y(y));
      pen.lineTo(this.x(toX), this.y(toY));
    }
    pen.stroke();
  }

  crosses(pen, rows, arm) {
    const reach = arm / this.scale;
    const arms = rows.flatMap(([x, y]) => [[x - reach, y - reach, x + reach, y + reach], [x - reach, y + reach, x + reach, y - reach]]);
    this.lines(pen, 'rejected', arms, arm / 2);
  }

  /** One ellipse is drawn at one standard deviation. Those along a path are shrunk alike, so that they stay apart. */
  ellipse(pen, [x, y, xx, xy, yy], count) {
    const middle = (xx + yy) / 2, half = Math.hypot((xx - yy) / 2, xy);
    const [long, short] = [middle + half, middle - half]
      .map(variance => Math.sqrt(Math.max(0, variance)) * this.scale * (count > 1 && this.frame.legs.length ? 0.5 : 1));
    this.take(pen, 'ellipse', [x]);
    pen.lineWidth = count > 1 ? 1.3 : 1.8;
    pen.ellipse(this.x(x), this.y(y), long, short, -Math.atan2(2 * xy, xx - yy) / 2, 0, 2 * Math.PI);
    pen.stroke();
  }
}
