// The menus and sliders. Their state lives in the page's address, so that a scene can be linked to.

export const byId = id => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 120, 250, 1000, 5000];
const LOG_NOTCHES = 300;

export class Controls {
  /** The address is passed on as it is, so that the server can say what is wrong with it. */
  constructor(catalogue, onChange) {
    this.catalogue = catalogue;
    this.onChange = onChange;
    this.query = new URLSearchParams(location.search);
    if (!this.query.has('sampler')) this.query.set('sampler', 'Hmc');
    if (!this.query.has('target')) this.query.set('target', this.exhibit.targets[0]);
    const families = new Map();
    for (const {label} of catalogue.samplers) {
      if (!families.has(label.family)) families.set(label.family, element('optgroup', {label: label.family}));
      families.get(label.family).append(new Option(label.title, label.name));
    }
    byId('sampler').append(...families.values());
    byId('sampler').onchange = byId('target').onchange = event => this.choose(event.target);
    byId('seed').onchange = () => this.set('seed', byId('seed').value);
    byId('speed').oninput = () => byId('speed-value').value = this.speed;
    this.show();
    this.resetSpeed();
  }

  get exhibit() {
    const samplers = this.catalogue.samplers;
    return samplers.find(sampler => sampler.label.name === this.query.get('sampler')) ?? samplers[0];
  }

  get target() {
    return this.query.get('target');
  }

  get speed() {
    return SPEEDS[byId('speed').value];
  }

  choose(menu) {
    const before = this.query;
    this.query = new URLSearchParams({sampler: byId('sampler').value, target: byId('target').value});
    const {targets, settings} = this.exhibit;
    if (!targets.includes(this.target)) this.query.set('target', targets[0]);
    for (const name of ['seed', ...(menu.id === 'target' ? settings.map(setting => setting.name) : [])]) {
      if (before.has(name)) this.query.set(name, before.get(name));
    }
    if (menu.id === 'sampler') this.resetSpeed();
    this.show();
    this.publish();
  }

  set(name, value) {
    this.query.set(name, value);
    this.greyOut();
    this.publish();
  }

  publish() {
    history.replaceState(null, '', '?' + this.query);
    this.onChange();
  }

  resetSpeed() {
    byId('speed').value = SPEEDS.findIndex(speed => speed >= this.exhibit.label.speed);
    byId('speed-value').value = this.speed;
  }

  show() {
    const {label, targets, settings} = this.exhibit;
    const titleOf = name => label.noisy && targets.includes(name) ? `${name}, with noisy gradients` : name;
    byId('sampler').value = label.name;
    byId('about').textContent = label.about;
    byId('target').replaceChildren(...this.catalogue.targets.map(name =>
      element('option', {value: name, disabled: !targets.includes(name)}, titleOf(name))));
    byId('target').value = this.target;
    byId('seed').value = this.query.get('seed') ?? 1;
    byId('scene').textContent = `${label.title} on ${titleOf(this.target)}`;
    this.shown = settings.filter(setting => setting.targets.includes(this.target));
    byId('settings').replaceChildren(...this.shown.map(setting => {
      const value = Number(this.query.get(setting.name) ?? setting.initial);
      return setting.kind === 'SWITCH' ? this.toggle(setting, value) : this.slider(setting, value);
    }));
    this.greyOut();
  }

  greyOut() {
    for (const {name, unless} of this.shown) {
      byId('setting-' + name).disabled = byId('setting-' + unless)?.checked ?? false;
    }
  }

  toggle({name, label}, value) {
    const input = element('input', {type: 'checkbox', id: 'setting-' + name, checked: value === 1});
    input.onchange = () => this.set(name, Number(input.checked));
    return element('label', {className: 'switch'}, input, ' ', label);
  }

  slider({name, label, kind, min, max}, value) {
    const logarithmic = kind === 'LOGARITHMIC';
    const bounds = logarithmic
      ? {min: 0, max: LOG_NOTCHES, value: LOG_NOTCHES * Math.log(value / min) / Math.log(max / min)}
      : {min, max, step: kind === 'WHOLE' ? 1 : 'any', value};
    const input = element('input', {type: 'range', id: 'setting-' + name, ...bounds});
    const output = element('output', {}, value);
    const read = () => {
      const exact = logarithmic ? min * (max / min) ** (input.value / LOG_NOTCHES) : Number(input.value);
      return kind === 'WHOLE' ? exact : Math.min(max, Math.max(min, Number(exact.toPrecision(2))));
    };
    input.oninput = () => output.value = read();
    input.onchange = () => this.set(name, read());
    return element('label', {className: 'slider'}, label, output, input);
  }
}
