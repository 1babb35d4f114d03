// The live figures, and the chart of the error so far.

import {byId, element} from './controls.js';
import {colour, freshPen} from './stage.js';

const whole = value => Math.round(value).toLocaleString('en-US');
const fixed = value => value.toFixed(3).replace('-', '−');
const shown = (value, format) => Number.isFinite(value) ? format(value) : '–';

export class Readings {
  constructor() {
    this.clear();
  }

  clear() {
    this.history = [];
    this.appraisal = {};
    this.show({points: 0, iterations: 0}, null, 0);
  }

  show(totals, appraisal, population) {
    this.appraisal = appraisal ?? this.appraisal;
    const {ess, evaluations, keptShare, logZ, logZError, trueLogZ, steinDiscrepancy, verdict} = this.appraisal;
    const cloud = population > 0 && totals.points === 0 && !totals.warmup;
    byId('count-name').textContent = cloud ? 'Particles' : 'Draws';
    byId('count').textContent = whole(cloud ? population : totals.points);
    byId('acceptance').textContent =
      shown(Number.isFinite(keptShare) ? keptShare : totals.acceptance, share => (100 * share).toFixed(1) + '%');
    byId('ess').textContent = shown(ess, whole);
    byId('error').textContent = shown(totals.error, error => error.toPrecision(2));
    const facts = [
      ['Evaluations', evaluations, whole],
      ['ESS per 1000 evaluations', 1000 * ess / evaluations, value => value.toFixed(1)],
      ['Divergences', totals.divergences || NaN, whole],
      ['Stein discrepancy', steinDiscrepancy, fixed],
      ['log Z', logZ, value => `${fixed(value)} ± ${shown(logZError, fixed)}`],
      ['True log Z', Number.isFinite(logZ) ? trueLogZ : NaN, fixed],
    ].filter(([, value]) => Number.isFinite(value));
    byId('facts').replaceChildren(...facts.map(([name, value, format]) =>
      element('div', {}, element('dt', {}, name), element('dd', {}, format(value)))));
    byId('judgement').hidden = !verdict;
    byId('verdict').replaceChildren(...(verdict ?? '').split('\n- ').map(line => element('p', {}, line)));
    this.note(population > 0 && (cloud || this.history[0]?.cloud), totals);
    this.paint();
  }

  /** A cloud keeps its size, so its error is followed by iteration. */
  note(cloud, {error, iterations, points}) {
    const count = cloud ? iterations : points;
    if (error > 0 && Number.isFinite(error) && count > 1.01 * (this.history.at(-1)?.count ?? 0)) {
      this.history.push({count, error, cloud});
    }
  }

  paint() {
    const canvas = byId('history'), pen = freshPen(canvas);
    const left = 42, right = canvas.clientWidth - 18, top = 14, bottom = canvas.clientHeight - 36;
    const errors = this.history.map(point => Math.log10(point.error));
    const decades = Math.max(2, Math.ceil(Math.log10(this.history.at(-1)?.count ?? 1)));
    const low = Math.max(-5, Math.floor(Math.min(-2, ...errors))), high = Math.min(2, Math.ceil(Math.max(0, ...errors)));
    const x = log => left + (right - left) * log / decades;
    const y = log => bottom - (bottom - top) * (Math.min(high, Math.max(low, log)) - low) / (high - low);
    const line = (style, width, points) => {
      Object.assign(pen, {strokeStyle: colour(style), lineWidth: width});
      pen.beginPath();
      points.forEach(([count, error]) => pen.lineTo(x(count), y(error)));
      pen.stroke();
    };
    Object.assign(pen, {fillStyle: colour('soft'), textAlign: 'right', textBaseline: 'middle'});
    for (let log = low; log <= high; log++) {
      line('rule', 1, [[0, log], [decades, log]]);
      pen.fillText(log < -3 ? '1e' + log : Number('1e' + log), left - 5, y(log));
    }
    pen.textAlign = 'center';
    for (let log = 0; log <= decades; log++) pen.fillText(log < 3 ? 10 ** log : 10 ** (log - 3) + 'k', x(log), bottom + 11);
    const cloud = this.history[0]?.cloud;
    byId('dashed').hidden = Boolean(cloud);
    pen.fillText(cloud ? 'iterations' : 'draws', (left + right) / 2, bottom + 25);
    line('accent', 2, this.history.map((point, i) => [Math.log10(point.count), errors[i]]));
    pen.setLineDash([3, 4]);
    const end = Math.min(decades, -2 * low);
    if (!cloud) line('soft', 1, [[0, 0], [end, -end / 2]]);
  }
}
